"""A bot and its squad, as behaviours see them. Those never read the world, only percepts and public knowledge."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from ai.blackboard import Orders, Percepts
from ai.combat.weapon_profile import WeaponProfile
from ai.expedition.knowledge import ExpeditionKnowledge
from ai.nav.navigator import Navigator
from ai.nav.tactical_query import Need, Purpose, Spot
from ai.pings.errand import Errand
from game.core.hashing import hash01
from game.core.kernels import Array, Table
from game.core.vec import X_AXIS, ZERO, Vec3, tangent, turned, unit, vec
from game.planet.planet import Planet
from game.sim.limits import NOBODY, TICK_RATE
from game.sim.net_state import Archetype, Signal
from game.sim.rules.zone_state import Zone
from game.tuning.files import NonNegative, Positive, Section, Share
from game.tuning.tuning import Tuning

_BARK_SECONDS = 0.9
_BARK_AGAIN_SECONDS = 6.0
_DUG_IN_REACH = 4.0
_DUG_IN_SECONDS = 2.0
_FLANK_SECONDS = 14.0  # then it is given up
_PAUSE_SECONDS = 3.0  # between two attempts


class Behaviour(Section, frozen=True, tag_field="kind"):
    """One entry in an archetype's list. It holds only numbers, since all bots of the archetype share it."""

    def decide(self, bot: Bot) -> Orders | None:
        """Orders, or None to leave the bot to the next behaviour. `bot.doing is self` if it gave the last ones."""
        raise NotImplementedError


class Personality(Section, frozen=True):
    name: str = ""
    distance: Positive = 12.0
    caution: Share = 1.0
    swinging: Share = 0.0
    hopping: NonNegative = 0.0
    nerve: Positive = 150.0
    hunting: Share = 0.0
    spare_seconds: NonNegative = 15.0


@dataclass(frozen=True, slots=True)
class SharedKnowledge:
    """Public knowledge, shared by all bots on a planet."""

    planet: Planet
    tuning: Tuning
    navigator: Navigator
    weapon_profiles: list[WeaponProfile]
    zone_places: list[Vec3]
    zones: Table[Zone]
    anchors: Array  # their positions

    def live_zones(self) -> list[Vec3]:
        return [place for place, dormant in zip(self.zone_places, self.zones["dormant"], strict=True) if not dormant]


@dataclass(slots=True, eq=False)
class Bot:
    slot: int
    team: int
    shared: SharedKnowledge
    behaviours: list[Behaviour]
    personality: Personality
    weapon: int = 0
    squad: Squad | None = None
    archetype: int = Archetype.PLAYER.value
    reaction: int = 0  # ticks
    errand: Errand | None = None  # from a team mate's ping

    # Renewed before each decision.
    now: float = 0.0  # seconds
    report: Percepts = field(init=False)
    position: Vec3 = ZERO
    enemy: Vec3 | None = None  # where its target was last known to be
    expedition: ExpeditionKnowledge | None = None  # only a rival on an expedition has one

    stalled: int = 0  # decisions in a row that have found it at the end of its path to one goal
    doing: Behaviour | None = None
    state: str = "idle"  # in words
    orders: Orders = field(default_factory=Orders)

    # Working memory of the active behaviour.
    since: float = 0.0
    until: float = 0.0
    spot: Spot | None = None
    about: Vec3 = ZERO  # the place that the plan is about

    _cooldowns: dict[int, float] = field(default_factory=dict)
    _has_spotted: bool = False
    _call: Signal = Signal.NONE
    _called: dict[Signal, float] = field(default_factory=dict)

    @property
    def weapon_profile(self) -> WeaponProfile:
        return self.shared.weapon_profiles[self.weapon]

    @property
    def noticed(self) -> int:
        """The tick up to which it knows of the planet's warnings."""
        return round(self.now * TICK_RATE) - self.reaction

    @property
    def faces_quarry(self) -> bool:
        """Whether its target wears the crown or has the leader's bounty on their head."""
        return self.expedition is not None and self.report.target in self.expedition.known_map.quarries

    @property
    def call(self) -> Signal:
        return self._call if self.now - self._called.get(self._call, 0.0) < _BARK_SECONDS else Signal.NONE

    def decide(self, report: Percepts, now: float) -> None:
        """Follow the first behaviour that returns orders."""
        self.report, self.now, self.position = report, now, vec(report.position)
        self.enemy = None if report.target == NOBODY else vec(report.target_position)
        if report.in_sight and not self._has_spotted:
            self.call_out(Signal.SPOTTED)
        self._has_spotted = self.enemy is not None and (self._has_spotted or report.in_sight)
        if self.squad:
            self.squad.plan(self)
        spot = self.spot
        for behaviour in self.behaviours:
            if (orders := behaviour.decide(self)) is not None:
                if behaviour is not self.doing and self.spot is spot:
                    self.leave_spot()
                at_end = (report.arrived or report.thwarted) and orders.goal == self.orders.goal
                self.doing, self.orders, self.stalled = behaviour, orders, self.stalled + 1 if at_end else 0
                return
        self.doing, self.state, self.orders = None, "idle", Orders()

    def forget(self) -> None:
        self.leave_spot()
        self.errand = None
        self.doing, self.state, self.orders, self.enemy, self.about = None, "idle", Orders(), None, ZERO

    def call_out(self, signal: Signal) -> None:
        """Bark, unless the bot said the same lately or is still announcing an enemy."""
        if self.now - self._called.get(signal, -math.inf) > _BARK_AGAIN_SECONDS and self.call != Signal.SPOTTED:
            self._call, self._called[signal] = signal, self.now

    def is_ready(self, behaviour: Behaviour) -> bool:
        return self.now >= self._cooldowns.get(id(behaviour), 0.0)

    def rest(self, behaviour: Behaviour, seconds: float) -> None:
        """Put `behaviour` on cooldown."""
        self._cooldowns[id(behaviour)] = self.now + seconds

    def claim(self, purpose: Purpose, distance: float, reach: float, front: Vec3 = ZERO) -> Spot | None:
        """Look for a spot about `distance` from the enemy. If there is one, it replaces the bot's."""
        assert self.enemy is not None
        fuel, seed = self.report.fuel, round(self.now * 10.0) + self.slot
        need = Need(
            purpose.value, self.position, self.enemy, distance, reach, front, self.archetype, fuel, seed, self.noticed
        )
        if spot := self.shared.navigator.claim_spot(self.slot, need):
            self.spot, self.about, self.since = spot, self.enemy, self.now
        return spot

    def spot_serves(self) -> bool:
        return self.spot is not None and self.shared.navigator.still_serves(self.spot, self.noticed)

    def leave_spot(self) -> None:
        self.spot = None
        self.shared.navigator.release(self.slot)

    def luck(self, salt: int = 0) -> float:
        """A deterministic random fraction, new at each decision. `salt` picks an independent one."""
        return hash01(round(self.now * 10.0) + self.shared.planet.spec.seed, self.slot * 8 + salt)

    def somewhere_near(self, centre: Vec3, reach: float) -> Vec3:
        up = unit(centre)
        return centre + turned(tangent(X_AXIS, up), up, math.tau * self.luck(1)) * (reach * math.sqrt(self.luck(2)))


class Squad:
    """A few NPCs who share a post and a plan. What they tell each other of enemies is part of perception."""

    def __init__(self, post: Vec3, patrols: bool) -> None:
        self.members: list[Bot] = []
        self.post = post  # that it guards, or that its patrol has come to
        self.patrols = patrols
        self.destination = ZERO  # of the patrol
        self.flanker: Bot | None = None
        self.front = ZERO  # where the others are, while one flanks
        self._enemy, self._dug_in_since, self._next_plan = ZERO, math.inf, 0.0

    def plan(self, bot: Bot) -> None:
        """The first member leads. When the enemy stays put, it sends round whoever fights best at close range."""
        if bot is not self.members[0]:
            return
        if bot.enemy is None:
            self._enemy, self._dug_in_since = ZERO, math.inf
        elif math.dist(bot.enemy, self._enemy) > _DUG_IN_REACH:
            self._enemy, self._dug_in_since = bot.enemy, bot.now
        if self.flanker:
            if self.flanker not in self.members or bot.enemy is None or bot.now > self._next_plan:
                self.end_flank(bot.now)
        elif len(self.members) > 1 and bot.now >= max(self._dug_in_since + _DUG_IN_SECONDS, self._next_plan):
            able = [mate for mate in self.members if mate.enemy and not mate.weapon_profile.melee]
            self.flanker = min(able, key=lambda mate: (-mate.report.vitality, mate.weapon_profile.ideal), default=None)
            others = [member.position for member in self.members if member is not self.flanker]
            self.front, self._next_plan = sum(others, ZERO) / len(others), bot.now + _FLANK_SECONDS

    def end_flank(self, now: float) -> None:
        self.flanker, self._next_plan = None, now + _PAUSE_SECONDS
