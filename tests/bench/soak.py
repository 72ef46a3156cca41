"""An evening on the manual clock: the real server with saves on disk, and real clients that come, go and misbehave."""

import gc
import json
import logging
import math
import os
import random
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import closing
from functools import lru_cache, partial
from pathlib import Path
from unittest.mock import patch

import numpy as np

from ai.director import AiDirector
from game.client.app import warm_up as client_warm_up
from game.planet.generate import generate
from game.server.app import warm_up as server_warm_up
from game.server.app.async_writer import AsyncWriter
from game.server.app.memory import GLIBC
from game.server.expedition.results import store_results
from game.server.expedition.saves import SavesOnDisk
from game.server.lobby.lobby import SILENT_SECONDS
from game.server.lobby.times import load_lobby_times
from game.server.log import log
from game.server.server import ServerServices
from game.server.settings import ServerSettings
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import MAX_SEATS
from game.sim.net_state import Archetype, MoveMode
from netcode.transport.connection import TIMEOUT
from tests.bench.soak_host import Host
from tests.bench.soak_visitors import WHIMS, Visitor
from tests.support.scenes import TUNING
from tests.support.stepper import RULES, Match
from tests.support.tables import is_finite

SEATS = 8
NAMES = ["Regular", "Alice", "Alice", "Zoë", "李雷", "", "\x1b[2J\u202e", "x" * 300, "Hatter", "Dinah", "Bill"]

_LAG = 1.5  # seconds: the slowest link's delay, with a burst of loss
_GRACE = TIMEOUT + _LAG
_LOADING_GRACE = _GRACE + load_lobby_times().loading_seconds
_MOST_ERRORS = 50
_LONGEST_PLANET = 170.0  # the round, the ending, the intermission, the lobby and the wait for a client that crashed

# A dozen clients share this process with the server. Left alone, glibc keeps the tables of those that have gone, for
# reuse: hundreds of megabytes that are free, and would hide a leak as well as look like one.
_M_MMAP_THRESHOLD = -3


def run(quick):
    if GLIBC:
        GLIBC.mallopt(_M_MMAP_THRESHOLD, 1 << 20)
    server_warm_up.warm_up(ServerSettings(), TUNING, RULES, AiDirector())
    client_warm_up.warm_up()
    gc.collect()
    gc.freeze()  # as both programs do. Nothing is collected by hand from here on
    with tempfile.TemporaryDirectory() as folder:
        return soak(Path(folder), minutes=2 if quick else 120)


def soak(folder, minutes, round_seconds=30, seed=1):
    started, path = time.process_time(), folder / "saves.sqlite3"
    # The clients share each planet, which is still made apart from the server's.
    with patch("game.client.travel.voyage.generate", lru_cache(1)(generate)), closing(AsyncWriter()) as async_writer:
        services = ServerServices(store_results=partial(store_results, folder / "results", async_writer))
        with closing(SavesOnDisk(path)) as saves:
            settings = {"max_players": SEATS, "bots": SEATS, "round_seconds": round_seconds, "planets": 1}
            evening = Evening(
                Match(seed=seed, rules=RULES, saves=saves, services=services, has_lobby=True, **settings), seed
            )
            log.addHandler(evening)
            try:
                first, last = evening.hold(minutes)
            finally:
                log.removeHandler(evening)
    match = evening.match
    with closing(SavesOnDisk(path)) as reopened:
        saved = evening.check_savings(saves, reopened)
    evening.check_results([json.loads(path.read_bytes()) for path in folder.glob("results/*.json")])
    return {
        "game_minutes": match.now / 60,
        "planets": match.server.rounds_finished,
        "errors": evening.errors,
        "leaked_seats": len(evening.leaks),
        "memory_growth_mb": last - first,
        "memory_mb": last,
        "players_saved": saved,
        "most_people": evening.most_people,
        **dict.fromkeys(("lobbies", "rule_changes", "bad_values", "refusals", *WHIMS), 0),
        **sum((visitor.deeds for visitor in evening.visitors), evening.host.deeds),
        "cpu_minutes": (time.process_time() - started) / 60,
    }


class Evening(logging.Handler):
    """Runs the match, and checks the server against what the visitors know that they did."""

    def __init__(self, match, seed):
        super().__init__(logging.WARNING)
        self.match, self.errors, self.leaks, self.most_people = match, 0, set(), 0
        self._dice, self._heard = random.Random(seed), {}
        self.host = Host(match, random.Random(f"{seed} host"), self.complain)
        self._told_to_load = {}
        match.watch = self._note_loading
        self.visitors = [
            Visitor(match, number, name, random.Random(f"{seed} {number}"), self.complain, regular=number == 0)
            for number, name in enumerate(NAMES)
        ]
        self.visitors[0].back_at = 0.0

    def emit(self, record):
        self.complain(f"the server logged: {record.getMessage()}")

    def complain(self, text, error=None):
        self.errors += 1
        print(f"{self.match.now:.1f} s: {text}", file=sys.stderr)
        if error:
            traceback.print_exception(error)

    def hold(self, minutes):
        """Returns the memory in use after the first planet and after the last, both with only the regular there."""
        self._play_planet()
        first = self._memory_when_quiet()
        while self.errors < _MOST_ERRORS:
            if self._dice.random() < 0.05:  # everyone at once, and more than there are seats
                self._invite(5.0)
            self._play_planet()
            if self.match.now + _GRACE >= minutes * 60:
                break
            if self.match.server.rounds_finished % 20 == 0:
                print(f"{self.match.now / 60:.0f} minutes: {self._memory_when_quiet():.0f} MB", file=sys.stderr)
        last = self._memory_when_quiet()
        self._invite(float("inf"))
        self.host.is_done, end = True, self.match.now + _GRACE + 1.0
        while self.match.now < end or not (self.visitors[0].scene or self.match.now > end + _LONGEST_PLANET):
            self._play_second()
        self.match.server.close("Good night", self.match.now)
        return first, last

    def check_results(self, files):
        files.sort(key=lambda results: results["round"])
        if [results["round"] for results in files] != list(range(1, len(files) + 1)):
            self.complain("the results' numbers are not consecutive")
        if sum(results["finished"] for results in files) != self.match.server.rounds_finished:
            self.complain("a round's results are missing")
        scores = sum((Counter({row["id"]: row["score"] for row in results["players"]}) for results in files), Counter())
        if scores != +Counter({row["id"]: row["score"] for row in files[-1]["standings"]["players"]}):
            self.complain("the standings are not the sum of the results")

    def check_savings(self, saves, reopened):
        """Returns how many players have any on disk."""
        regular = self.visitors[0]
        for key in self._heard:
            if reopened.savings(key) != saves.savings(key):
                self.complain("the savings on disk differ from the server's")
        if not regular.scene or regular.scene.expedition.inventory_update.inventory.savings != reopened.savings(
            regular.identity.public
        ):
            self.complain("the savings on disk differ from the regular's statement")
        return sum(reopened.savings(key) != reopened.savings(b"nobody") for key in self._heard)

    def _play_planet(self):
        """Until the next one bursts."""
        server, deadline = self.match.server, self.match.now + _LONGEST_PLANET
        finished, helped = server.rounds_finished, False
        while server.rounds_finished == finished:
            self._play_second()
            world = self.match.world
            if (
                not (helped or server.roster.in_lobby)
                and world.expedition.timeline.phase(world.tick + 60) == RoundPhase.ESCAPE
            ):
                helped = True
                self._bring_to_ship()
            if self.match.now > max(deadline, self.host.cut_short_at + _LONGEST_PLANET):
                self.complain("the next planet never came")
                return

    def _play_second(self):
        try:
            self.match.run(1.0)
            self.host.act()
        except Exception as error:
            self.complain(f"the server raised {error!r}", error)
        self._check_seats()
        if self.match.server.dropped.pop("damaged commands", 0):
            self.complain("the server took a client's commands for damaged")
        world = self.match.world
        if not (is_finite(world.characters) and is_finite(world.bullets.rows[: world.bullets.count])):
            self.complain("the world holds a number that is not finite")

    def _note_loading(self, match):
        """A client that crashes just as it is sent something to load cannot be told from one that is loading it."""
        server = match.server
        for client in server.roster.clients:
            is_due = server.session.loading or not (client.ready or server.roster.in_lobby)
            if is_due and client.connection.silence(match.now) < SILENT_SECONDS:
                self._told_to_load[client.connection.peer_key] = match.now

    def _bring_to_ship(self):
        """A pilot does not know the way, and nothing is saved unless someone banks."""
        world, seats = self.match.world, self.match.server.seats.humans.values()
        slots = {seat.identity: seat.slot for seat in seats if self.match.server.round.has(seat)}
        for visitor in self.visitors:
            slot = slots.get(visitor.identity.public)
            if slot is not None and world.characters[slot].mode != MoveMode.DEAD and self._dice.random() < 0.7:
                world.characters[slot].position[:] = world.expedition.extraction_points.ship.position * 1.005
                world.characters[slot].velocity[:] = 0.0
                visitor.stands_until = self.match.now + 6.0

    def _check_seats(self):
        server, world = self.match.server, self.match.world
        self._heard |= {each.identity.public: (each.last_heard, each.was_loading) for each in self.visitors}
        present = {
            key
            for key, (heard, was_loading) in self._heard.items()
            if self.match.now - heard
            < (_LOADING_GRACE if was_loading or heard - _LAG < self._told_to_load.get(key, -math.inf) else _GRACE)
        }
        holders = [seat.identity for seat in server.seats.humans.values()]
        holders += [guest.connection.peer_key for guest in server.roster.clients.spectators()]
        self._leak({key for key in holders if key not in present}, "is held for someone who has gone")
        self._leak({key for key in holders if holders.count(key) > 1}, "is held twice")
        bones = np.flatnonzero(world.characters["archetype"][:MAX_SEATS] == Archetype.PLAYER).tolist()
        slots = {seat.slot for seat in server.seats}
        self._leak(set(bones) - slots, "has a body but no holder")
        self._leak(set(range(SEATS)) - slots, "was not given to a bot")
        self.most_people = max(self.most_people, len(server.seats.humans))

    def _leak(self, seats, fault):
        for seat in seats - self.leaks:
            print(f"{self.match.now:.1f} s: the seat {seat!r} {fault}", file=sys.stderr)
        self.leaks |= seats

    def _invite(self, within):
        for visitor in self.visitors[1:]:
            visitor.back_at = self.match.now + within * (1.0 - self._dice.random())

    def _memory_when_quiet(self):
        for visitor in self.visitors[1:]:
            visitor.leave(self.match.now)
        return resident_megabytes()


def resident_megabytes():
    if GLIBC:
        GLIBC.malloc_trim(0)
    if (statm := Path("/proc/self/statm")).exists():
        return int(statm.read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
    import resource  # macOS, which tells only the peak

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
