"""One round of a recording, as the feed of a Watch."""

import math

import numpy as np

from game.client.frame import Scene
from game.client.replay.decoder import RoundDecoder
from game.client.replay.standings import state_of
from game.client.spectator.camera_manager import CameraChoice
from game.client.spectator.input import SpectatorInput, SpectatorPrefs
from game.client.spectator.session import Moment, SpectatorSession
from game.core.kernels import new_row, words_of
from game.protocol.expedition import InventoryUpdate, Pickups, PickupState
from game.protocol.messages import KillAudit, NewRound, Welcome
from game.replay.config_codec import unpack_config
from game.replay.contents import TimelineMark as TimelineMark
from game.replay.kills import audit_from
from game.replay.recording import Recording, RoundIndex
from game.replay.schemas import PICKUP_STEPS
from game.sim.character.state import Character
from game.sim.events import EventFlag, EventKind
from game.sim.expedition.pickups import Loot
from game.sim.lag_compensation.client_view import ALL_SAMPLES, SUBTICKS, ClientView
from game.sim.limits import TICK_RATE, ticks
from game.sim.rules.teams import GameMode
from game.tuning.expedition import Rules
from game.tuning.tuning import Tuning
from netcode.replication.entities import RING

_IN_FLIGHT = 2 * TICK_RATE  # after a seek, the bullets of so many ticks are flown again
_LONGEST_WARNING = 10 * TICK_RATE


class RoundPlayback:
    def __init__(
        self, recording: Recording, stay: RoundIndex, tuning: Tuning, rules: Rules, choice: CameraChoice
    ) -> None:
        """`tuning` and `rules` are today's, for whatever the recording's own lack."""
        visit, planet, header = recording.visit(stay), recording.planet(stay), recording.header
        tuning, rules = unpack_config(visit.tuning, tuning), unpack_config(visit.rules, rules)
        self.stay, self.planet, self._parts, self._tuning = stay, planet, header.parts, tuning
        self._first_tick = visit.first_tick
        self._warning = min(ticks(rules.expedition.meteors.warning_seconds), _LONGEST_WARNING)
        self._decoder = RoundDecoder(recording, stay, visit.first_tick, planet, tuning, rules.catalogue)
        mode = next((mode for mode in GameMode if mode.value == header.mode), GameMode.FREE_FOR_ALL)
        round_ = NewRound(visit.planet_number - 1, planet.spec, 0, visit.first_tick, visit.end_tick, visit.start_tick)
        self.watch = SpectatorSession(
            Welcome("", 0, tuning, rules, mode, spectator=True), round_, planet, self._decoder.combat, choice
        )
        self._view = new_row(ClientView, samples=ALL_SAMPLES, spacing=1)
        self._lying = words_of(self._decoder.pickups).copy()  # as the Watch has them
        self._statement: InventoryUpdate | None = None

    def jump(self, position: float, taste: SpectatorPrefs) -> None:
        """Put back the bullets and the meteors that are on their way, without any effect of what is past."""
        decoder, watch, moment = self._decoder, self.watch, math.floor(position) + 1
        decoder.wind_to(moment)
        watch.jump()
        self._pass_on_pickups()
        for then, events in decoder.events(decoder.newest - max(_IN_FLIGHT, self._warning), decoder.newest):
            kinds = events["kind"]
            lasting = kinds == EventKind.METEOR
            if decoder.newest - then < _IN_FLIGHT:  # hits are for the director
                lasting |= (
                    (kinds == EventKind.SHOT) | (kinds == EventKind.HIT) | (events["flags"] & EventFlag.SPENT != 0)
                )
            if lasting.any():
                watch.note(events[lasting], then + decoder.shift)
        self.advance(position, SpectatorInput(taste=taste), 0.0, paused=True)  # the cameras start afresh in this frame

    def advance(self, position: float, cues: SpectatorInput, elapsed: float, paused: bool) -> Scene:
        """`position` is no earlier than the last. `elapsed` is real time."""
        decoder, watch, view = self._decoder, self.watch, self._view
        first = decoder.newest + 1
        decoder.read_to(math.floor(position) + 1)
        if decoder.newest >= first:
            self._pass_on_pickups()
        for moment, events in decoder.events(first, decoder.newest):
            watch.note(events, moment + decoder.shift)
        view.newest = decoder.newest + decoder.shift
        view.time = round((min(position, decoder.newest) + decoder.shift) * SUBTICKS)
        zones = decoder.zones[: len(self.planet.zones)]
        return watch.advance(Moment(view, zones, decoder.standings.players, self._states(), paused), cues, elapsed)

    def audit_of(self, mark: TimelineMark) -> KillAudit | None:
        start, span = self._decoder.span_at(mark.moment)
        for kill in span.kills:
            if (start + kill.tick, kill.victim) == (mark.moment, mark.target):
                return audit_from(kill, self._parts, len(self._tuning.weapons.weapons))
        return None

    def _states(self) -> dict[int, Character]:
        decoder, slot = self._decoder, self.watch.subject
        if slot is None or slot not in decoder.standings.players:
            return {}
        if self.watch.replica and (statement := decoder.standings.statement(slot)) != self._statement:
            self._statement = statement
            self.watch.replica.read(statement)
        net_state = decoder.combat.history.net_states[self._view.time // SUBTICKS % RING, slot]
        return {slot: state_of(net_state, decoder.seats[slot], self._tuning.movement.hull)}

    def _pass_on_pickups(self) -> None:
        pickups = self._decoder.pickups
        words = words_of(pickups)
        if self.watch.replica is None or np.array_equal(words, self._lying):
            return
        rows = np.flatnonzero((words != self._lying).any(axis=1))
        self._lying[:] = words
        places = np.column_stack([pickups[axis][rows] for axis in "xyz"]) / PICKUP_STEPS
        columns = (pickups[name][rows].tolist() for name in ("value", "kind", "expires"))
        lying = [
            PickupState(row, value, Loot(kind), expires and expires + self._first_tick, tuple(place))
            for row, place, value, kind, expires in zip(rows.tolist(), places.tolist(), *columns, strict=True)
        ]
        self.watch.replica.read(Pickups(lying))
