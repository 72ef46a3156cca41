"""What bots know of their team mates, which is what a player's HUD shows: who is where, who is down, and the fuel."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from ai.nav.search import surface_distance
from game.core.scalars import ramp
from game.core.vec import Vec3, vec
from game.sim.expedition.state import ExpeditionState
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import MAX_SEATS, TICK
from game.sim.world import World

_SQUAD = 4  # players who keep together, their leader among them
_PACE_MARGIN = 1.15  # for the cargo that deaths will cost


class Casualty(NamedTuple):
    place: Vec3
    bleeds_out: float  # when, on the clock of `Bot.now`


class FuelOutlook(NamedTuple):
    shortfall: int
    carried: int  # by the whole crew
    is_behind: bool  # at this rate the crew would miss its quota


class CrewKnowledge(NamedTuple):
    """One bot's."""

    downed: bool = False
    rescuer: Vec3 | None = None  # where the nearest mate is, while the bot is downed
    casualty: Casualty | None = None  # the mate whom it is the nearest bot to
    leader: Vec3 | None = None  # where the mate is whom it keeps near; only in co-op
    fuel: FuelOutlook | None = None  # only in co-op
    may_board: bool = True
    is_barred: bool = False  # the ship, by the boss


_NO_CONCERNS = CrewKnowledge()


class Crews:
    def __init__(self, world: World, expedition: ExpeditionState) -> None:
        self._world, self._expedition = world, expedition
        self._downed = world.characters["downed"][:MAX_SEATS]
        self._casualties: dict[int, Casualty] = {}  # by the bot that goes
        self._rescuers: dict[int, Vec3] = {}  # by the bot that is downed
        self._leaders: dict[int, Vec3] = {}  # by follower
        self._fuel: FuelOutlook | None = None

    def knowledge_of(self, slot: int, cargo: int) -> CrewKnowledge:
        downed = bool(self._downed[slot])
        if self._expedition.quota is None and not downed and slot not in self._casualties:
            return _NO_CONCERNS
        return CrewKnowledge(
            downed,
            self._rescuers.get(slot),
            self._casualties.get(slot),
            self._leaders.get(slot),
            self._fuel,
            self._expedition.may_board(slot, cargo, self._world.tick),
            self._expedition.is_barred,
        )

    def assign_rescues(self, bots: Collection[int]) -> None:
        """One bot goes to each of the downed, even if a human player is nearer, who may have other plans."""
        self._casualties, self._rescuers = {}, {}
        if not self._downed.any():
            return
        characters, standing = self._world.characters, self._standing()
        teams, pinned = characters["team"][:MAX_SEATS].tolist(), characters["pinned"][:MAX_SEATS].tolist()
        for slot in np.flatnonzero(self._downed).tolist():
            place = vec(characters["position"][slot].tolist())
            mates = [mate for mate in standing if teams[mate] == teams[slot]]
            mates.sort(key=lambda mate: surface_distance(standing[mate], place))
            if mates:
                self._rescuers[slot] = standing[mates[0]]
            free = [mate for mate in mates if mate in bots and not (mate in self._casualties or pinned[mate])]
            if free:
                bleeds_out = (self._world.tick + int(characters[slot].bleeding.ticks_left)) * TICK
                self._casualties[free[0]] = Casualty(place, bleeds_out)

    def review(self, bots: Collection[int]) -> None:
        """A co-op crew's squads and fuel. Human players lead, and bots lead those who are left over."""
        world, expedition, timeline = self._world, self._expedition, self._expedition.timeline
        if expedition.quota is None:
            return
        standing, players = self._standing(), sorted(expedition.round_stats, key=lambda slot: (slot in bots, slot))
        count = max(sum(slot not in bots for slot in players), -(-len(players) // _SQUAD))
        leaders = {slot: players[number % count] for number, slot in enumerate(players[count:])}
        self._leaders = {slot: standing[leader] for slot, leader in leaders.items() if leader in standing}
        carried = int(world.characters["cargo"][:MAX_SEATS].sum())
        due = expedition.quota.needed * ramp(world.tick, timeline.start, timeline.begins(RoundPhase.ESCAPE))
        is_behind = expedition.shortfall > 0 and expedition.ledger.banked + carried < due * _PACE_MARGIN
        self._fuel = FuelOutlook(expedition.shortfall, carried, is_behind)

    def _standing(self) -> dict[int, Vec3]:
        characters, slots = self._world.characters, self._world.living_players()
        slots = slots[~self._downed[slots]]
        return dict(zip(slots.tolist(), map(vec, characters["position"][slots].tolist()), strict=True))
