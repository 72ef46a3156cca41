"""Plays one round among scripted people and rival bots, and notes how it went for each.

For tuning, `python -m tests.bench.balance_play eight 1 2 3` plays those seeds on one core and prints every player.
"""

import argparse
import gc
import random
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ai.director import AiDirector
from ai.pacing.tuning import Pacing
from ai.population.garrison import load_garrison
from game.client.app.destinations import CREW_SEATS, SOLO_SEATS, Solo
from game.planet.planet import PlanetSpec
from game.server.app.cli import ServerParser
from game.server.expedition.saves import Saves
from game.server.players.seats import Seats
from game.server.round import Round, new_world
from game.server.settings import ServerSettings
from game.sim.events import EventFlag, EventKind, discard_oldest, holds_any, kinds_of, logged
from game.sim.limits import MAX_SEATS
from game.sim.rules.teams import Sides
from game.sim.step import step
from game.tuning.danger import Difficulty
from game.tuning.overrides import Overrides
from tests.support.people.client_seat import FPS, ClientSeat
from tests.support.people.direct_seats import DirectSeats
from tests.support.people.person import NEWCOMER, PRACTISED, Person
from tests.support.people.strategies import OBEY, ONE_TRACK, PLANS, Strategy
from tests.support.planets import biome_of
from tests.support.stepper import Match

BOT = "bot"

_HITS = kinds_of(EventKind.HIT)
_LONGEST_START = 60.0  # seconds


class Setup(NamedTuple):
    seed: int
    players: tuple[str, ...]  # for each seat a key of PLANS, or BOT
    clients: bool = False  # the people play at real clients, on the real server
    newcomer: bool = False  # they use neither the cable nor hops in a fight
    difficulty: str = "normal"
    skill: str = "mixed"  # of the bots
    mode: str = "ffa"
    npcs: float = 1.0
    round_seconds: float | None = None
    tuning: Path | None = None  # a host's folder
    line: str = OBEY  # the plan that stands for the objective line; a control puts in a worse one


@dataclass
class Stay:
    """One player's round."""

    strategy: str
    score: int = 0
    rank: float = 0.0  # from 1; equals share theirs
    points: dict = field(default_factory=dict)  # by their source
    kills: int = 0
    deaths: int = 0
    boarded: bool = False
    damage: Counter = field(default_factory=Counter)  # taken from "rivals", the "world" and their "own" blasts


def lineup(turn):
    """The line and seven other strategies. Those take turns, and the seats rotate."""
    count = SOLO_SEATS - 1
    order = random.Random(turn // len(ONE_TRACK)).sample(ONE_TRACK, len(ONE_TRACK))  # so that all meet all
    players = [OBEY, *(order[(turn * count + seat) % len(order)] for seat in range(count))]
    return tuple(players[(seat + turn) % SOLO_SEATS] for seat in range(SOLO_SEATS))


def easy_game(seed, **options):
    """As Play starts it, with the newcomer in the seat that the last bot gives up."""
    flags = ServerParser().parse(Solo("ffa", "easy").flags())
    players = *[BOT] * (flags.bots - 1), OBEY
    return Setup(seed, players, newcomer=True, difficulty=flags.difficulty, skill=flags.skill, **options)


def play(setup, watch=None):
    """Returns a stay for each seat. `watch(world, people)` is called after each step."""
    overrides = Overrides(setup.tuning)
    director = AiDirector(setup.npcs, setup.skill, None, load_garrison(overrides), overrides.load("pacing", Pacing))
    people = [_person(setup, name) for name in setup.players]
    damage = [Counter() for _ in range(MAX_SEATS)]

    def note(world, seated):
        if holds_any(world.events, _HITS):
            _note_damage(damage, logged(world.events))
        if watch:
            watch(world, seated)

    world, slots = (_on_the_server if setup.clients else _directly)(setup, overrides, director, people, note)
    scores, stays = [world.scores[slot].score for slot in slots], []
    for slot, name in zip(slots, setup.players, strict=True):
        score = world.scores[slot]
        rank = sum(other > score.score for other in scores) + (scores.count(score.score) + 1) / 2
        points = {
            "cargo": score.banked,
            "zones": score.zone_points,
            "kills": score.bounty_points,
            "crown": score.crown_points,
        }
        boarded = world.expedition.round_stats[slot].boarded
        stays.append(Stay(name, score.score, rank, points, score.kills, score.deaths, boarded, damage[slot]))
    return stays


def _person(setup, name):
    if name == BOT:
        return None
    return Person(Strategy(PLANS[setup.line if name == OBEY else name]), NEWCOMER if setup.newcomer else PRACTISED)


def _settings(setup):
    return {"mode": Sides(setup.mode), "difficulty": Difficulty(setup.difficulty), "round_seconds": setup.round_seconds}


def _directly(setup, overrides, director, people, note):
    settings, tuning, count = ServerSettings(**_settings(setup)), overrides.tuning(), len(people)
    world = new_world(PlanetSpec(setup.seed, count, biome_of(setup.seed)), tuning)
    round_, seats = Round(0, world, 0, settings, tuning, overrides.rules(), Saves()), Seats(count)
    director.begin(world)
    sides = {Sides.FREE_FOR_ALL: count, Sides.CO_OPERATIVE: 1}.get(settings.mode, settings.teams)
    taken = [seats.add(slot, director.bot_name(slot), slot % sides + 1, None) for slot in range(count)]
    for seat in taken:
        round_.enter(seat)
    seated = {slot: person for slot, person in enumerate(people) if person}
    bots, direct = (
        [slot for slot in range(count) if slot not in seated],
        DirectSeats(world, director, taken, seated, settings.mode),
    )
    gc.freeze()  # as the server's own loop does
    while not world.is_over:
        read = int(world.events.count)
        director.think(world, bots)
        direct.think()
        discard_oldest(world.events, read)
        round_.input_queue.collect()
        step(world)
        note(world, seated)
    gc.unfreeze()
    return world, range(count)


def _on_the_server(setup, overrides, director, people, note):
    count, biome = len(people), biome_of(setup.seed)
    match = Match(
        overrides.tuning(), director, 0, setup.seed, overrides.rules(), biome=biome, bots=count, **_settings(setup)
    )
    players = {person: match.knock(f"Person {n}", fps=FPS) for n, person in enumerate(people) if person}
    match.run_until(lambda: all(player.scene for player in players.values()), _LONGEST_START)
    world, seated = match.world, {player.slot: person for person, player in players.items()}
    for person, player in players.items():
        player.script, player.watch = ClientSeat(person, director), lambda player: player.events.clear()
    match.watch = lambda _: note(world, seated)
    gc.freeze()
    while not world.is_over:
        match.step()
    gc.unfreeze()
    bots = iter(match.server.round.bots)
    return world, [players[person].slot if person else next(bots) for person in people]


def _note_damage(damage, events):
    columns = (events[name].tolist() for name in ("kind", "actor", "target", "flags", "damage"))
    for kind, actor, target, flags, amount in zip(*columns, strict=True):
        if kind == EventKind.HIT and target < MAX_SEATS:
            # The core counts half, because it deals twice what its victim has left.
            source = "own" if actor == target else "rivals" if 0 <= actor < MAX_SEATS else "world"
            damage[target][source] += amount / 2 if flags & EventFlag.COLLAPSE else amount


def _line(stay):
    points = " ".join(f"{source} {amount:4}" for source, amount in stay.points.items())
    hurt = " ".join(f"{source} {stay.damage[source]:4.0f}" for source in ("rivals", "world"))
    fate = "aboard" if stay.boarded else "lost"
    fights = f"{stay.kills:2} kills {stay.deaths:2} deaths"
    return f"  {stay.strategy:<11}{stay.score:5}: {points}; {fights}; hurt by {hurt}; {fate}"


GAMES = {
    "eight": lambda seed, **options: Setup(seed, lineup(seed), **options),
    "easy": easy_game,
    "teams": lambda seed, **options: Setup(seed, (OBEY, BOT) * (SOLO_SEATS // 2), mode="teams", **options),
    "coop": lambda seed, **options: Setup(seed, (OBEY,) * CREW_SEATS, mode="coop", **options),
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.balance_play", description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("seeds", type=int, nargs="+", help="below 1000: the benchmark reports on others")
    parser.add_argument("--clients", action="store_true", help="real clients on the real server, which is slower")
    parser.add_argument("--round-seconds", type=float)
    parser.add_argument("--tuning", type=Path, help="a folder of changes, as for the server")
    options = vars(parser.parse_args())
    game = GAMES[options.pop("game")]
    for seed in options.pop("seeds"):
        began, stays = time.process_time(), play(game(seed, **options))
        print(f"seed {seed}, {biome_of(seed)}: {time.process_time() - began:.0f} s of CPU")
        print("\n".join(map(_line, sorted(stays, key=lambda stay: stay.rank))), flush=True)


if __name__ == "__main__":
    main()
