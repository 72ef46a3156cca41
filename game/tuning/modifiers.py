"""Changes to the tuning and the rules of one planet: its biome's twist, and its omens. docs/modding.md has the keys."""

import math
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, structs
from msgspec.structs import replace

from game.core.scalars import clamp
from game.core.text import MAX_NAME, clean
from game.tuning.birds import MAX_POPULATION, BirdTuning
from game.tuning.expedition import DAYLIGHT, Rules, Schedule
from game.tuning.files import Section, Share
from game.tuning.movement import Movement
from game.tuning.tuning import Tuning
from game.tuning.weapons import MAX_WEAPONS, WeaponModel, WeaponTable

MAX_OMENS = 6  # on one planet

_LEAST, _MOST = 0.05, 20.0
_MAX_TEXT = 60
_FACTORS = "gravity", "grip", "meteors", "flocks", "cover", "collapse"

Factor = Annotated[float, Meta(ge=_LEAST, le=_MOST)]


class Modifiers(Section, frozen=True):
    """The defaults change nothing."""

    text: Annotated[str, Meta(max_length=_MAX_TEXT)] = ""  # tells players what it does
    gravity: Factor = 1.0
    grip: Factor = 1.0  # of feet on the ground
    meteors: Factor = 1.0
    flocks: Factor = 1.0
    cover: Factor = 1.0  # its health
    collapse: Annotated[float, Meta(ge=_LEAST, le=1)] = 1.0  # the time until it begins
    shields: Share = 1.0  # of players
    sight: Annotated[float, Meta(ge=10, le=DAYLIGHT)] = DAYLIGHT  # in metres. Beyond it is darkness
    checkpoints: bool = True
    weapons: Annotated[tuple[WeaponModel, ...], Meta(max_length=MAX_WEAPONS)] = ()  # the only kinds that anyone has

    def __post_init__(self) -> None:
        structs.force_setattr(self, "text", clean(self.text, _MAX_TEXT))

    def changed_keys(self) -> set[str]:
        keys = structs.fields(Modifiers)
        return {key.name for key in keys if key.name != "text" and getattr(self, key.name) != key.default}

    def combined(self, others: Iterable["Modifiers"]) -> "Modifiers":
        """Factors multiply, within the range of one factor. For any other key, the last change holds."""
        parts = [self, *others]
        changes = {key: getattr(part, key) for part in parts for key in part.changed_keys()}
        factors = {key: clamp(math.prod(getattr(part, key) for part in parts), _LEAST, _MOST) for key in _FACTORS}
        return replace(Modifiers(), **changes | factors)

    def tuning(self, tuning: Tuning) -> Tuning:
        health = replace(tuning.match.health, shield=tuning.match.health.shield * self.shields)
        return replace(
            tuning,
            birds=self._birds(tuning.birds),
            match=replace(tuning.match, health=health),
            movement=self._movement(tuning.movement),
            weapons=self._weapons(tuning.weapons),
        )

    def rules(self, rules: Rules) -> Rules:
        before = rules.expedition
        after = replace(
            before,
            sight=min(before.sight, self.sight),
            schedule=self._schedule(before.schedule),
            banking=replace(before.banking, checkpoints=before.banking.checkpoints and self.checkpoints),
            cover=replace(before.cover, health=before.cover.health * self.cover),
            meteors=replace(before.meteors, seconds_apart=max(before.meteors.seconds_apart / self.meteors, 1.0)),
        )
        return replace(rules, expedition=after)

    def _birds(self, birds: BirdTuning) -> BirdTuning:
        rows = [replace(row, birds=min(round(row.birds * self.flocks), MAX_POPULATION)) for row in birds.populations]
        dive = replace(birds.dive, sight=min(birds.dive.sight, self.sight))
        return replace(birds, populations=rows, dive=dive)

    def _movement(self, movement: Movement) -> Movement:
        run, air, slide = movement.run, movement.air, movement.slide
        braking = math.sqrt(self.grip)  # a slide on ice is longer, but must still end
        return replace(
            movement,
            run=replace(run, acceleration=run.acceleration * self.grip, excess_braking=run.excess_braking * braking),
            air=replace(air, gravity=air.gravity * self.gravity),
            slide=replace(slide, friction=slide.friction * braking),
        )

    def _weapons(self, table: WeaponTable) -> WeaponTable:
        """All of them, if the host's tuning has none of the kinds: nobody is left unarmed."""
        allowed = [weapon for weapon in table.weapons if weapon.model in self.weapons]
        return replace(table, weapons=allowed or table.weapons)

    def _schedule(self, schedule: Schedule) -> Schedule:
        """The stages before the collapse come sooner with it, so that they keep their order."""
        stages = "checkpoints_open", "quake", "collapse"
        return replace(schedule, **{stage: getattr(schedule, stage) * self.collapse for stage in stages})


class Omen(Modifiers, frozen=True, kw_only=True):
    """Modifiers that a planet of any biome may have, for a price. Clients are sent all of it, and need no file."""

    name: Annotated[str, Meta(max_length=64)]  # of its file
    title: Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
    pay: Annotated[float, Meta(ge=0, le=2)]  # what it adds, as a fraction of the usual pay
    never_with: Annotated[tuple[Annotated[str, Meta(max_length=64)], ...], Meta(max_length=32)] = ()  # other omens

    def __post_init__(self) -> None:
        super().__post_init__()
        structs.force_setattr(self, "title", clean(self.title, MAX_NAME))


def pay_factor(omens: Iterable[Omen]) -> float:
    """It multiplies everything that is banked on a planet with these omens."""
    return 1.0 + sum(omen.pay for omen in omens)


def pay_text(omens: Iterable[Omen]) -> str:
    return f"+{pay_factor(omens) - 1.0:.0%} pay"
