"""Plays one whole co-op expedition by normal bots on the real server, and notes how each planet went.

For tuning, `python -m tests.bench.coop_play normal 1 2 3` plays those seeds on one core and prints a line a planet.
"""

import argparse
import gc
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ai.director import AiDirector
from ai.pacing.tuning import Pacing
from ai.population.garrison import load_garrison
from game.planet.omens import OmenDeck
from game.server.level_loader import NextRound
from game.sim.events import EventFlag, EventKind, discard_oldest, holds_any, kinds_of, logged
from game.sim.expedition.departure import leave_by
from game.sim.expedition.fate import Fate
from game.sim.limits import MAX_SEATS, TICK
from game.sim.rules.teams import Sides
from game.sim.step import step
from game.tuning.danger import Difficulty
from game.tuning.overrides import Overrides
from tests.support.stepper import Match

_NOTED = kinds_of(EventKind.HIT, EventKind.DOWN, EventKind.BOARD)
_PLANET = EventFlag.METEOR | EventFlag.COLLAPSE | EventFlag.BURN


class Setup(NamedTuple):
    difficulty: str
    seed: int
    idle: bool = False  # the crew never fires
    crew: int = 4
    first_planet: int = 1  # a later one starts with no upgrades
    planets: int | None = None  # of the expedition, and below of a round; None for the tuning's
    round_seconds: float | None = None
    omens: bool = True
    tuning: Path | None = None  # a host's folder


@dataclass
class Visit:
    """One planet."""

    number: int
    biome: str
    omens: list[str]
    is_last: bool = False
    fate: Fate = Fate.ONWARD
    fuel: int = 0
    quota: int = 0
    minutes: float = 0.0  # that the crew's members spent on it, added up
    damage: Counter = field(default_factory=Counter)  # that they took, by its source
    downs: int = 0
    revives: int = 0
    deaths: int = 0
    aboard: int = 0
    boss_seconds: float | None = None  # of a fight that was won

    @property
    def damage_taken(self):
        return sum(self.damage.values())


class Pacifists(AiDirector):
    def think(self, world, bots):
        super().think(world, bots)
        world.commands["presses"]["fire"][:MAX_SEATS] = 0


def play(setup):
    """Returns the visits. The last one's fate is the expedition's."""
    overrides = Overrides(setup.tuning)
    rules = overrides.rules()
    rules = replace(rules, expedition=replace(rules.expedition, planets=setup.planets or rules.expedition.planets))
    garrison, pacing = load_garrison(overrides), overrides.load("pacing", Pacing)
    director = (Pacifists if setup.idle else AiDirector)(skill="normal", garrison=garrison, pacing=pacing)
    server = Match(
        overrides.tuning(),
        director,
        seed=setup.seed,
        rules=rules,
        biome=None,
        bots=setup.crew,
        max_players=max(setup.crew, 4),
        mode=Sides.CO_OPERATIVE,
        difficulty=Difficulty(setup.difficulty),
        round_seconds=setup.round_seconds,
        omens=OmenDeck.of(None, [], overrides.tuning().weapons) if setup.omens else OmenDeck(),
    ).server
    if setup.first_planet > 1:
        spec = server.settings.omens.dealt(server.world.planet.spec, setup.first_planet)
        server.session.load(NextRound(setup.first_planet - 1, spec))
    visits = []
    while not visits or visits[-1].fate is Fate.ONWARD:
        # The bots shop during the burst, and then enter the next round a few at a time.
        while server.world.is_over or server.session.loading or server.roster.waiting:
            server.tick(server.world.tick * TICK)
        gc.freeze()  # as the server's own loop does
        visits.append(_visit(server, director, setup.crew))
        gc.unfreeze()
    return visits


def _visit(server, director, crew):
    round_, world = server.round, server.world
    spec, expedition, health = world.planet.spec, world.expedition, world.tuning.match.health
    visit = Visit(round_.planet_number, spec.biome, [omen.name for omen in spec.omens], expedition.rules.is_last_planet)
    while not world.is_over:
        # `Server.tick` without its network, which has nobody to talk to.
        read = int(world.events.count)
        director.think(world, round_.bots)
        discard_oldest(world.events, read)
        round_.input_queue.collect()
        step(world)
        if not holds_any(world.events, _NOTED):
            continue
        events = logged(world.events)
        columns = (events[name].tolist() for name in ("kind", "actor", "target", "flags", "damage"))
        for kind, actor, target, flags, damage in zip(*columns, strict=True):
            if kind == EventKind.HIT and target < MAX_SEATS:
                source = _source(flags, actor == target)
                visit.damage[source] += min(damage, health.health + health.shield)  # the core deals far more than kills
            elif kind == EventKind.DOWN:
                visit.downs += 1
            elif kind == EventKind.BOARD:
                visit.minutes += (world.tick - round_.start_tick) * TICK / 60
                if expedition.boardings == crew:  # nothing that is left could change the result
                    leave_by(world, world.tick + 1)
    server.session.end_round()
    visit.fate, visit.fuel, visit.quota = round_.fate, expedition.ledger.banked, expedition.quota.needed
    visit.aboard, visit.boss_seconds = expedition.boardings, expedition.boss and expedition.boss.fight_seconds
    visit.minutes += (crew - visit.aboard) * (world.tick - round_.start_tick) * TICK / 60
    visit.revives = sum(score.revives for score in world.scores.values())
    visit.deaths = sum(score.deaths for score in world.scores.values())
    return visit


def _source(flags, is_own):
    if flags & _PLANET:
        return "planet"
    return "boss" if flags & EventFlag.CRUSH else "own" if is_own else "creatures"


def _line(seed, visit):
    rates = ", ".join(f"{source} {damage / visit.minutes:.0f}" for source, damage in sorted(visit.damage.items()))
    boss = f", boss {visit.boss_seconds:.0f} s" if visit.boss_seconds else ""
    return (
        f"seed {seed} planet {visit.number} {visit.biome:<10} {visit.fate.name.lower():<13} "
        f"fuel {visit.fuel}/{visit.quota}, {visit.aboard} aboard, {visit.downs} downs, {visit.revives} revives, "
        f"{visit.deaths} deaths{boss}; damage a minute: {rates}; {' '.join(visit.omens)}"
    )


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.coop_play", description=__doc__)
    parser.add_argument("difficulty", choices=[level.value for level in Difficulty])
    parser.add_argument("seeds", type=int, nargs="+", help="below 1000: the benchmark reports on others")
    parser.add_argument("--idle", action="store_true", help="the crew never fires")
    parser.add_argument("--crew", type=int, default=4)
    parser.add_argument("--first-planet", type=int, default=1, help="start there, with no upgrades")
    parser.add_argument("--planets", type=int)
    parser.add_argument("--round-seconds", type=float)
    parser.add_argument("--tuning", type=Path, help="a folder of changes, as for the server")
    options = vars(parser.parse_args())
    for seed in options.pop("seeds"):
        began = time.process_time()
        for visit in play(Setup(seed=seed, **options)):
            print(_line(seed, visit))
        print(f"seed {seed} took {time.process_time() - began:.0f} s of CPU", flush=True)


if __name__ == "__main__":
    main()
