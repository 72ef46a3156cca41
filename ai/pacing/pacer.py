"""The pacer gives each player the same cycle: a rest, then a wave that builds up and peaks.

Players who are near each other share a wave, so a crew fights together and a full server has many waves at once.
Unlike a bot, the pacer knows where everyone is, and tells its squads.
"""

import math
from collections.abc import Container
from dataclasses import dataclass, field
from typing import NamedTuple

from ai.bot import Squad
from ai.bot_manager import BotManager
from ai.pacing.arrival import choose_entrance
from ai.pacing.budget import budget_for, buy_troop
from ai.pacing.recruits import Recruits
from ai.pacing.tuning import Pacing
from ai.population.flocks import FlockController
from ai.population.garrison import Troop
from game.core.hashing import combine, hash01
from game.core.scalars import mix, ramp
from game.core.vec import X_AXIS, Vec3, tangent, turned, unit, vec
from game.sim.events import EventKind, announce
from game.sim.expedition.danger import danger_of, teams_of_players
from game.sim.limits import MAX_SEATS, TICK, TICK_RATE, ticks
from game.sim.world import World

THINK_TICKS = TICK_RATE // 4

_LEAD_SECONDS = 3.0  # a troop enters ahead of prey that is on the move, or it would never catch up
_TRIED = 8  # of the players who are due, in one thought
_FAN = 1.2  # radians: the troops of one wave come from about the same side


class Rest(NamedTuple):
    """The ticks at which a player's rest may end, is meant to end, and ends even if it cuts a neighbour's short."""

    earliest: int
    due: int
    latest: int


@dataclass(slots=True, eq=False)
class Wave:
    players: list[int]
    began: int
    budget: float
    bearing: float  # the side that it comes from
    spent: float = 0.0
    peak_ends: int | None = None  # None while it builds up
    squads: list[Squad] = field(default_factory=list)


class Pacer:
    def __init__(
        self,
        world: World,
        bot_manager: BotManager,
        recruits: Recruits,
        flocks: FlockController,
        troops: list[Troop],
        pacing: Pacing,
        scale: float,
    ) -> None:
        """`scale` multiplies every budget."""
        self.waves: list[Wave] = []
        self.recruits = recruits
        self._world, self._navigator, self._flocks = world, bot_manager.shared.navigator, flocks
        self._troops, self._pacing, self._scale = troops, pacing, scale
        self._rests: dict[int, Rest] = {}  # by slot, of each player whom no wave hunts
        self._navigator.can_reach(*(vec(world.planet.spawns[0].position),) * 2)  # it must not compile in mid-round

    def think(self, bots: Container[int]) -> None:
        """Call it every THINK_TICKS. One call brings at most one troop, so that no tick is long."""
        world = self._world
        self.recruits.dismiss()
        present = [] if world.is_over else world.living_players().tolist()
        places = dict(zip(present, map(Vec3._make, world.characters["position"][present].tolist()), strict=True))
        for wave in list(self.waves):
            self._follow(wave, places)
        self._count_rests()
        if not self.recruits.free_slots():
            return
        for wave in self.waves:
            if self._is_owed_a_troop(wave):
                self._reinforce(wave, places)
                return
        if not self._is_too_late() and (party := self._next_party(places, bots)):
            self._begin(party, places)

    def _is_among_rivals(self) -> bool:
        return len(set(teams_of_players(self._world))) > 1

    def _is_too_late(self) -> bool:
        assert self._world.expedition
        timeline = self._world.expedition.timeline
        is_late = ramp(self._world.tick, timeline.start, timeline.end) > self._pacing.timing.rivals_until
        return is_late and self._is_among_rivals()

    def _count_rests(self) -> None:
        """Start the first rest of each newcomer, and forget those who have left."""
        world, hunted = self._world, {slot for wave in self.waves for slot in wave.players}
        first = world.tick + ticks(self._pacing.timing.first_seconds)
        rest = Rest(first, first, first + ticks(self._pacing.timing.build_up_seconds))
        self._rests = {slot: self._rests.get(slot, rest) for slot in world.scores if slot not in hunted}

    def _next_party(self, places: dict[int, Vec3], bots: Container[int]) -> list[int]:
        """Whoever has waited longest, with their neighbours. Where slots are scarce, people come before bots."""
        tick, near = self._world.tick, self._pacing.budget.party_distance
        due = [slot for slot, rest in self._rests.items() if tick >= rest.due and slot in places]
        due = [slot for slot in due if not self._world.silent[slot]]
        for slot in sorted(due, key=lambda slot: (slot in bots, self._rests[slot].due))[:_TRIED]:
            neighbours = [other for other, place in places.items() if math.dist(place, places[slot]) <= near]
            party = [other for other in neighbours if other in self._rests and tick >= self._rests[other].earliest]
            if (party == neighbours or tick >= self._rests[slot].latest) and not self._needs_mercy(party):
                return party
        return []

    def _needs_mercy(self, players: list[int]) -> bool:
        world, full = self._world, self._world.tuning.match.health
        vitals = world.characters["vitals"][players]
        left = (vitals["health"] + vitals["shield"])[~world.characters["downed"][players].astype(bool)].sum()
        return bool(
            left < (full.health + full.shield) * len(players) * self._pacing.timing.mercy_share / danger_of(world)
        )

    def _begin(self, party: list[int], places: dict[int, Vec3]) -> None:
        world, pacing = self._world, self._pacing
        among_rivals = self._is_among_rivals()
        boss = world.expedition and world.expedition.boss
        beside_boss = bool(boss and boss.alive and world.tick >= boss.hatches)
        budget = budget_for(pacing.budget, danger_of(world), len(party), among_rivals, beside_boss) * self._scale
        wave = Wave(party, world.tick, budget, math.tau * self._luck(0))
        self.waves.append(wave)
        for slot in party:
            del self._rests[slot]
        self._reinforce(wave, places)
        flocks = pacing.flocks
        affords_flock = wave.squads and budget - wave.spent >= flocks.cost
        if affords_flock and self._luck(1) < flocks.chance and self._flocks.call(world, party[0], flocks.reach):
            wave.spent += flocks.cost

    def _is_owed_a_troop(self, wave: Wave) -> bool:
        """Spending follows the square of the time, so a wave begins with one troop and ends with most."""
        elapsed = (self._world.tick - wave.began) * TICK / self._pacing.timing.build_up_seconds
        return wave.peak_ends is None and wave.spent <= wave.budget * elapsed**2

    def _reinforce(self, wave: Wave, places: dict[int, Vec3]) -> None:
        world, pacing = self._world, self._pacing
        seed, points = combine(world.planet.spec.seed, world.tick), wave.budget - wave.spent
        troop, cost = buy_troop(self._troops, pacing.elites, danger_of(world), points, seed)
        prey = wave.players[len(wave.squads) % len(wave.players)]
        feet, up = places[prey], unit(places[prey])
        side = turned(tangent(X_AXIS, up), up, wave.bearing + _FAN * (self._luck(2) - 0.5))
        wish = feet + side * pacing.arrival.distance[0] + vec(world.characters[prey].velocity) * _LEAD_SECONDS
        entrance = choose_entrance(world, self._navigator, feet, wish, pacing.arrival) if troop else None
        if entrance:
            wave.squads.append(self.recruits.send(troop, entrance, feet))
            wave.spent += cost
            longest = pacing.timing.build_up_seconds + pacing.timing.peak_seconds - (world.tick - wave.began) * TICK
            for slot in wave.players:
                announce(world.events, EventKind.WAVE, entrance.ground, target=slot, seconds=max(longest, 1.0))
        if entrance is None or wave.spent >= wave.budget:
            self._peak(wave)

    def _peak(self, wave: Wave) -> None:
        wave.peak_ends = self._world.tick + ticks(self._pacing.timing.peak_seconds)

    def _follow(self, wave: Wave, places: dict[int, Vec3]) -> None:
        """Tell each squad where the nearest of its prey is, and move the wave on to its peak and its end."""
        world = self._world
        self._release(wave, [slot for slot in wave.players if slot not in places])
        squads = [squad for squad in wave.squads if squad.members]
        if wave.peak_ends is None and wave.players:
            is_late = world.tick > wave.began + ticks(self._pacing.timing.build_up_seconds)
            if is_late or self._needs_mercy(wave.players):
                self._peak(wave)
        if not wave.players or (wave.peak_ends is not None and (world.tick >= wave.peak_ends or not squads)):
            self._release(wave, wave.players)
            self.waves.remove(wave)
            for squad in squads:
                squad.patrols, squad.post = True, squad.members[0].position
            return
        standing = [slot for slot in wave.players if not world.characters[slot].downed] or wave.players
        for squad in squads:
            leader = squad.members[0].position
            squad.post = places[min(standing, key=lambda slot: math.dist(places[slot], leader))]

    def _release(self, wave: Wave, players: list[int]) -> None:
        """The wave is over for these players, and their rest begins."""
        world, (shortest, longest) = self._world, self._pacing.timing.rest_seconds
        due = mix(shortest, longest, self._luck(3))
        for slot in players:
            self._rests[slot] = Rest(*(world.tick + ticks(seconds) for seconds in (shortest, due, longest)))
            if wave.squads:  # at the player's own place: a squad's post may be that of a rival who is withheld
                announce(world.events, EventKind.WAVE, vec(world.characters[slot].position), target=slot, seconds=0.0)
        wave.players = [slot for slot in wave.players if slot not in players]

    def _luck(self, salt: int) -> float:
        return hash01(combine(self._world.planet.spec.seed, self._world.tick), MAX_SEATS + salt)
