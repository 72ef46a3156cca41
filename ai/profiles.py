"""Reading assets/ai/. The meaning of each value is in docs/ai.md."""

import math
from functools import cache
from typing import Annotated, Literal

import msgspec

import assets
from ai.behaviours.boosting import Dodge, Perch
from ai.behaviours.boss import DodgeBoss, FightBoss
from ai.behaviours.crawling import Crawl
from ai.behaviours.defending import HoldZone
from ai.behaviours.fighting import ChooseWeapon, Fight, Search, ShootCover
from ai.behaviours.goals import PursueGoals
from ai.behaviours.idle import Guard, Patrol
from ai.behaviours.leaping import FreeMate, LeapAt, Stalk
from ai.behaviours.tactics import Evade, FallBack, Flank, TakeCover
from ai.blackboard import NO_SQUAD, SkillParams
from ai.bot import Personality
from ai.pings.following import FollowPing
from ai.pings.spotting import SpottingHabits
from game.core.reading.structs import load
from game.sim.limits import TICK, ticks
from game.tuning.files import NonNegative, Positive, Section, Share

FOLDER = assets.ROOT / "ai"

Level = Literal["easy", "normal", "hard"]
AnyBehaviour = (
    ChooseWeapon
    | Crawl
    | Dodge
    | DodgeBoss
    | Evade
    | FallBack
    | Fight
    | FightBoss
    | Flank
    | FollowPing
    | FreeMate
    | Guard
    | HoldZone
    | LeapAt
    | Patrol
    | Perch
    | PursueGoals
    | Search
    | ShootCover
    | Stalk
    | TakeCover
)


class Senses(Section, frozen=True):
    sight_range: Annotated[float, msgspec.Meta(gt=0, le=1000)]
    sight_degrees: Annotated[float, msgspec.Meta(gt=0, le=360)]
    hearing_range: Annotated[float, msgspec.Meta(ge=0, le=1000)]
    memory_seconds: Annotated[float, msgspec.Meta(ge=1, le=1000)]


class Skill(Section, frozen=True):
    reaction_seconds: NonNegative
    aim_error_degrees: NonNegative
    settled_share: Share
    settle_seconds: Annotated[float, msgspec.Meta(ge=0.1, le=1000)]
    turn_degrees_per_second: Positive
    rest_seconds: NonNegative
    warning_seconds: NonNegative = 0.0


class AiProfile(Section, frozen=True):
    """One archetype's file."""

    senses: Senses
    skills: dict[Level, Skill]
    behaviours: list[AnyBehaviour]
    rivals: list[Personality] = msgspec.field(default_factory=list)
    upgrades: list[str] = msgspec.field(default_factory=list)
    spotting: SpottingHabits | None = None

    def __post_init__(self) -> None:
        if "normal" not in self.skills:
            raise ValueError("`skills.normal` is missing")

    def skill(self, level: Level, personality: Personality, squad: int = NO_SQUAD) -> SkillParams:
        senses, skill = self.senses, self.skills.get(level, self.skills["normal"])
        return SkillParams(
            sight_range=senses.sight_range,
            sight_cosine=math.cos(math.radians(senses.sight_degrees / 2.0)),
            hearing_range=senses.hearing_range,
            memory=ticks(senses.memory_seconds),
            reaction=ticks(skill.reaction_seconds),
            aim_error=math.radians(skill.aim_error_degrees),
            settled_share=skill.settled_share,
            settling=ticks(skill.settle_seconds),
            turn=min(math.radians(skill.turn_degrees_per_second) * TICK, math.pi / 2),
            warning=ticks(skill.warning_seconds),
            rest=ticks(skill.rest_seconds),
            hops=personality.hopping,
            squad=squad,
        )


def profile_names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


@cache
def load_profile(name: str) -> AiProfile:
    return load(FOLDER / f"{name}.toml", AiProfile)
