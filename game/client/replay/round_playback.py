"""Feeds one round of a recording to a SpectatorSession."""

import math

import numpy as np

from game.client.frame import Scene
from game.client.replay.breaks import BreakPlayback
from game.client.replay.decoder import RoundDecoder
from game.client.replay.standings import state_of
from game.client.spectator.camera_manager import CameraChoice
from game.client.spectator.input import SpectatorInput, SpectatorPrefs
from game.client.spectator.session import FeedState, SpectatorSession
from game.core.kernels import new_row, words_of
from game.protocol.expedition import MAX_STORY, Ending, Fuel, InventoryUpdate, Pickups, PickupState
from game.protocol.messages import KillAudit, NewRound, Welcome
from game.protocol.prizes import Prizes
from game.protocol.travel import Manifest
from game.replay.contents import TimelineMark
from game.replay.kills import audit_from
from game.replay.prizes import prizes_from, unpack_rules
from game.replay.recording import Recording, RoundIndex
from game.replay.schemas import PICKUP_STEPS, unpack_tuning
from game.sim.character.state import Character
from game.sim.events import EventFlag, EventKind
from game.sim.expedition.fate import Fate
from game.sim.expedition.pickups import Loot
from game.sim.lag_compensation.client_view import ALL_SAMPLES, SUBTICKS, ClientView
from game.sim.limits import TICK_RATE, ticks
from game.sim.rules.teams import Sides
from game.tuning.expedition import Rules
from game.tuning.tuning import Tuning
from netcode.replication.entities import RING

_IN_FLIGHT = 2 * TICK_RATE  # after a seek, the bullets of so many ticks are flown again
_OF_FLIGHTS = EventKind.SHOT, EventKind.ORBIT, EventKind.WITHDRAW, EventKind.HIT  # hits are for the director
_LONGEST_WARNING = 10 * TICK_RATE


class RoundPlayback:
    def __init__(
        self, recording: Recording, index: RoundIndex, tuning: Tuning, rules: Rules, choice: CameraChoice
    ) -> None:
        """`tuning` and `rules` are this version's, and supply whatever the recording's own lack."""
        info, planet, header = recording.round_header(index), recording.planet(index), recording.header
        tuning, rules = unpack_tuning(info.tuning, tuning), unpack_rules(info.rules, rules)
        self.planet, self._parts, self._tuning = planet, header.parts, tuning
        self._first_tick, self._end_tick = info.first_tick, info.end_tick
        self._warning = min(ticks(rules.expedition.meteors.warning_seconds), _LONGEST_WARNING)
        mode = next((mode for mode in Sides if mode.value == header.mode), Sides.FREE_FOR_ALL)
        # The recorded tuning and rules are already modified, so the round gets no modifiers.
        timing = info.first_tick, info.end_tick, info.start_tick
        round_ = NewRound(0, planet.spec, 0, *timing, stage=rules.stage, planet_number=info.planet_number)
        welcome = Welcome(0, tuning, rules, mode, spectator=True)
        self._decoder = RoundDecoder(recording, index, welcome, round_, planet)
        self._breaks = BreakPlayback(planet, recording.break_notices(index))
        self.watch = SpectatorSession(welcome, round_, planet, self._decoder.combat, choice)
        self._view = new_row(ClientView, samples=ALL_SAMPLES, spacing=1)
        self._pickup_words = words_of(self._decoder.pickups).copy()  # as the session last received them
        self._inventory: InventoryUpdate | None = None

    def jump(self, position: float, prefs: SpectatorPrefs) -> None:
        """Seek, and restore the bullets and meteors in flight without playing the effects of past events."""
        decoder, session, moment = self._decoder, self.watch, math.floor(position) + 1
        self._breaks.reach(moment)  # first, since poses stand on the ground of their ticks
        decoder.seek(moment)
        session.jump()
        self._pass_on_pickups()
        self._pass_on_manifest()
        for then, events in decoder.events(decoder.newest - max(_IN_FLIGHT, self._warning), decoder.newest):
            kinds, spent = events["kind"], events["flags"] & EventFlag.SPENT != 0
            lasting = kinds == EventKind.METEOR
            if decoder.newest - then < _IN_FLIGHT:
                lasting |= np.isin(kinds, _OF_FLIGHTS) | spent
            if lasting.any():
                session.note(events[lasting], then + decoder.shift)
        self.advance(position, SpectatorInput(prefs=prefs), 0.0, paused=True)  # the cameras start afresh in this frame

    def advance(self, position: float, inputs: SpectatorInput, elapsed: float, paused: bool) -> Scene:
        """`position` is no earlier than the last. `elapsed` is real time."""
        decoder, session, view = self._decoder, self.watch, self._view
        first = decoder.newest + 1
        self._breaks.reach(math.floor(position) + 1)
        decoder.read_to(math.floor(position) + 1)
        if decoder.newest >= first:
            self._pass_on_pickups()
            self._pass_on_manifest()
        for moment, events in decoder.events(first, decoder.newest):
            session.note(events, moment + decoder.shift)
        view.newest = decoder.newest + decoder.shift
        view.time = round((min(position, decoder.newest) + decoder.shift) * SUBTICKS)
        zones, players = decoder.zones[: len(self.planet.zones)], decoder.standings.players
        scene = session.advance(FeedState(view, zones, players, self._states(), paused), inputs, elapsed)
        scene.leavers = decoder.standings.leavers
        return scene

    def audit_of(self, mark: TimelineMark) -> KillAudit | None:
        start, segment = self._decoder.segment_at(mark.moment)
        for kill in segment.kills:
            if (start + kill.tick, kill.victim) == (mark.moment, mark.target):
                return audit_from(kill, self._parts, len(self._tuning.weapons.weapons))
        return None

    def _states(self) -> dict[int, Character]:
        decoder, slot = self._decoder, self.watch.cameras.subject
        if slot is None or slot not in decoder.standings.players:
            return {}
        if self.watch.replica and (inventory := decoder.standings.inventory(slot)) != self._inventory:
            self._inventory = inventory
            self.watch.replica.read(inventory)
        net_state = decoder.combat.history.net_states[self._view.time // SUBTICKS % RING, slot]
        return {slot: state_of(net_state, decoder.seats[slot], self._tuning.movement.hull)}

    def _pass_on_manifest(self) -> None:
        decoder = self._decoder
        if self.watch.replica and self._end_tick:
            start, segment = decoder.segment_at(decoder.newest)
            aboard = np.flatnonzero(decoder.seats["aboard"]).tolist()
            # The segment's crew is as at its end: some have yet to board, and those who leave the game are missing.
            crew = [slot for slot in dict.fromkeys(segment.crew + aboard) if slot in aboard]
            self.watch.replica.read(Manifest(crew, segment.departure or self._end_tick))
            for fuel in [fuel for fuel in segment.fuel if start + fuel.tick <= decoder.newest][-1:]:
                self.watch.replica.read(Fuel(fuel.banked, fuel.quota, fuel.barred))
            known = [prizes for prizes in segment.prizes if start + prizes.tick <= decoder.newest]
            self.watch.replica.read(prizes_from(known[-1]) if known else Prizes())
            if ending := segment.ending:
                fate = Fate.__members__.get(ending.fate.upper(), Fate.COMPLETED)
                self.watch.replica.read(Ending(fate, ending.winners, ending.story[:MAX_STORY]))

    def _pass_on_pickups(self) -> None:
        pickups = self._decoder.pickups
        words = words_of(pickups)
        if self.watch.replica is None or np.array_equal(words, self._pickup_words):
            return
        rows = np.flatnonzero((words != self._pickup_words).any(axis=1))
        self._pickup_words[:] = words
        places = np.column_stack([pickups[axis][rows] for axis in "xyz"]) / PICKUP_STEPS
        columns = (pickups[name][rows].tolist() for name in ("value", "kind", "expires"))
        changed = [
            PickupState(row, value, Loot(kind), expires and expires + self._first_tick, tuple(place))
            for row, place, value, kind, expires in zip(rows.tolist(), places.tolist(), *columns, strict=True)
        ]
        self.watch.replica.read(Pickups(changed))
