"""A Watch that is fed by hand, with players who stand or move wherever a test says."""

import dataclasses
import itertools

from game.client.spectator.camera_manager import CameraChoice
from game.client.spectator.input import SpectatorInput, SpectatorPrefs
from game.client.spectator.session import FeedState, SpectatorSession
from game.core.directions import encode_direction
from game.core.kernels import new_row, new_table
from game.core.vec import Y_AXIS, tangent, unit, vec
from game.protocol.messages import NewRound, Player, Welcome
from game.sim.character.quantise import quantise
from game.sim.character.spawn import respawned
from game.sim.character.state import Character
from game.sim.combat.state import new_combat
from game.sim.events import Event, EventKind
from game.sim.lag_compensation.client_view import SUBTICKS, ClientView, true_view
from game.sim.lag_compensation.history import new_history, record
from game.sim.limits import TICK, TICK_RATE
from game.sim.net_state import DIRECTION_BITS, Archetype, NetState
from game.sim.rules.teams import Sides
from game.sim.rules.zone_state import Zone
from game.tuning.loading import load_rules
from netcode.replication.entities import RING
from tests.support.planets import planet_of
from tests.support.scenes import PACKED_TUNING, TUNING

RULES = load_rules()
RAW = SpectatorPrefs(position_smoothing=0.0, rotation_smoothing=0.0, zoom_smoothing=0.0)
CINEMATIC = SpectatorPrefs(position_smoothing=1.0, rotation_smoothing=1.0, zoom_smoothing=1.0)

_START = 100  # ticks


class Booth:
    def __init__(self, collision=None, prefs=None):
        """On a generated planet, or with `collision` on a hand-built world of the same radius."""
        self.planet = dataclasses.replace(planet_of(), collision=collision) if collision else planet_of()
        self.prefs, self.players, self.states, self.scene = prefs or SpectatorPrefs(), {}, {}, None
        self.zones, self.seconds = new_table(Zone, len(self.planet.zones)), 0.0
        self._history, _ = new_history()
        self._paths, self._tick, self._view = {}, _START - 3, new_row(ClientView)
        welcome = Welcome(0, TUNING, RULES, Sides.FREE_FOR_ALL, spectator=True)
        round_ = NewRound(0, self.planet.spec, 0, 0, 1000 * TICK_RATE)
        self.watch = SpectatorSession(
            welcome, round_, self.planet, new_combat(self._history, authority=False), CameraChoice()
        )

    @property
    def view(self):
        return self.scene.viewpoint

    @property
    def spectator(self):
        return self.scene.spectator

    def add(self, slot, place, gaze=Y_AXIS, name=None):
        """`place` and `gaze` are vectors, or functions of the time."""
        self._paths[slot] = [given if callable(given) else lambda _, given=given: given for given in (place, gaze)]
        feet, before = vec(self._paths[slot][0](self.seconds)), self.states.get(slot)
        blank = new_row(
            Character, archetype=Archetype.PLAYER, team=slot + 1, generation=before.generation if before else 0
        )
        self.states[slot] = respawned(blank, feet, tangent(Y_AXIS, unit(feet)), PACKED_TUNING)
        self.players[slot] = Player(slot, name or f"Player {slot + 1}", slot + 1, True, 0, 0, 0, 0, 0)
        return self.states[slot]

    def remove(self, slot):
        del self._paths[slot], self.players[slot]

    def hit(self, actor, target):
        events = new_table(Event, 1)
        events[0] = new_row(Event, kind=EventKind.HIT, actor=actor, target=target, damage=20.0)
        self.watch.note(events, self._tick)

    def frame(self, elapsed=TICK, **cues):
        self.seconds += elapsed
        time = round((_START + self.seconds * TICK_RATE) * SUBTICKS)
        while self._tick <= time // SUBTICKS:
            self._sample()
        true_view(self._view, time, 0, self._tick)
        moment = FeedState(self._view, self.zones, self.players, self.states)
        self.scene = self.watch.advance(moment, SpectatorInput(prefs=self.prefs, **cues), elapsed)
        return self.scene

    def press(self, *cues):
        return self.frame(pressed=list(cues))

    def run(self, seconds, frames=(1 / 30,), **cues):
        """Returns each frame's viewpoint. The last frame is cut so as to end on time."""
        end, lengths, views = self.seconds + seconds, itertools.cycle(frames), []
        while end - self.seconds > 1e-9:
            views.append(self.frame(min(next(lengths), end - self.seconds), **cues).viewpoint)
        return views

    def _sample(self):
        self._tick += 1
        net_states, seconds = self._history.net_states[self._tick % RING], (self._tick - _START) * TICK
        net_states[:] = new_row(NetState)
        for slot, (place, gaze) in self._paths.items():
            state = self.states[slot]
            state.position = place(seconds)
            quantise(state, PACKED_TUNING.match.health, net_states[slot])
            net_states[slot].look_u, net_states[slot].look_v = encode_direction(unit(gaze(seconds)), DIRECTION_BITS)
            record(self._history, self._tick, slot, PACKED_TUNING)
