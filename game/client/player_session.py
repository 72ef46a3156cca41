"""One round, as a client plays it: receive, reconcile, predict, show the others, place the camera."""

import math

from game.client.camera.rig import CameraRig
from game.client.debug.ai import AiInspector
from game.client.debug.hitreg import HitregDebug
from game.client.debug.traversal import probe
from game.client.expedition.replica import ExpeditionReplica
from game.client.frame import Scene, Viewpoint
from game.client.hud_state import read_hud
from game.client.net.clock_sync import ClockSync
from game.client.net.snapshot_decoder import SnapshotDecoder
from game.client.net.snapshot_stream import SessionState, SnapshotStream
from game.client.prediction.aim import aim_point
from game.client.prediction.character import Prediction
from game.client.prediction.command_builder import CommandBuilder, address
from game.client.prediction.controls import Control, Controls
from game.client.prediction.shots import HitTally
from game.client.remote.culling import ALL_SEEING, core_radius
from game.client.remote.frustum import Frustum, culling_of
from game.client.remote.world import RemoteWorld
from game.client.spectator.death_spectate import DeathSpectate
from game.core.kernels import Table, new_row, new_table
from game.core.scalars import smoothstep
from game.core.vec import ZERO, Vec3, unit, vec
from game.planet.planet import Planet
from game.protocol.commands import pack_commands
from game.protocol.messages import NewRound, Player, Welcome, encode
from game.sim.character.intent import heading_of
from game.sim.character.probe_result import ProbeResult
from game.sim.character.stance import chest_of
from game.sim.command import Command
from game.sim.events import Event
from game.sim.lag_compensation.client_view import SUBTICKS, ClientView, copy_view
from game.sim.limits import TICK, TICK_RATE
from game.sim.net_state import MoveMode
from game.sim.posed_character import PosedCharacter
from game.tuning.skeleton import Part
from game.tuning.tuning import packed
from netcode.transport.connection import Connection

_MAX_AHEAD = 60  # ticks of prediction past the newest snapshot; then the character waits for the server
_GHOST_FADE = 0.2, 0.7  # metres from the player, over which the ghost comes into view
_GHOST_LENS_FADE = 0.5, 3.5  # and from the camera, whose view it would fill


class PlayerSession:
    def __init__(
        self, connection: Connection, welcome: Welcome, round_: NewRound, planet: Planet, journal: SessionState
    ) -> None:
        self._connection, self._round, self._planet, self._journal = connection, round_, planet, journal
        self._slot, self._tuning = welcome.slot, round_.twist.tuning(welcome.tuning)
        self._tuned = packed(self._tuning)
        self.receiver = SnapshotDecoder(round_.round, self._slot, round_.tick, self._tuned)
        self._crowd = RemoteWorld(
            self._slot,
            self.receiver.combat,
            self._tuning,
            self._tuned,
            planet.solid,
            journal.score,
            welcome.rules.catalogue,
        )
        self.shots = self._crowd.shots
        self.lab = HitregDebug() if planet.recipe.practice else None
        self._downlink = SnapshotStream(connection, self.receiver, journal)
        self._sidelines = DeathSpectate(connection, welcome, self.receiver, self._crowd, self._tuned)
        self.view = self._downlink.view  # of the frame on screen
        self._aim = ZERO  # and the point under its crosshair
        self._click: tuple[ClientView, Vec3] | None = None  # those two at a click that no command carries yet
        self._steering = CommandBuilder(len(self._tuning.weapons.weapons))
        self.outlook = CameraRig(planet, self._tuning.movement, welcome.camera)
        self.traveller = (
            None if round_.end_tick is None else ExpeditionReplica(welcome, round_, round_.end_tick, planet)
        )
        self.inspector = AiInspector(connection)
        self._core = core_radius(planet)
        self._ghost = new_table(PosedCharacter, 1)
        self._ghost[0].slot, self._ghost_chest = self._slot, self._ghost[0].bodies[Part.CHEST].position
        self._survey = new_row(ProbeResult)
        self._unsent = 0  # the tick of the first command that the server may lack
        self._begun = False
        self.prediction: Prediction

    @property
    def timing(self) -> ClockSync:
        return self._downlink.timing

    def note(self, events: Table[Event], tick: int) -> None:
        """Those that came in a message."""
        self.shots.receive(events, tick)
        if self.traveller:
            self.traveller.note(events, tick)

    def advance(self, now: float, controls: Controls, players: dict[int, Player]) -> Scene | None:
        """None until the first snapshot has come."""
        downlink = self._downlink
        newest = downlink.advance(now, self.shots.receive)
        if newest is None:
            return None
        if not self._begun:
            self._begin(newest)
        self._unsent = max(self._unsent, downlink.newest_command + 1)
        self.prediction.last_correction = 0.0
        if newest > self.prediction.confirmed:
            self.prediction.reconcile(self.receiver.own_state(), newest)
        self._operate(controls)
        halted = self._round.end_tick is not None and self.prediction.tick >= self._round.end_tick
        self._predict(Controls() if halted or self._journal.paused else controls, newest, now)
        scene = self._scene(downlink.elapsed, players, controls.lens, now)
        return self._sidelines.show(scene, controls.cues, self.view.time // SUBTICKS, now, downlink.real_elapsed)

    def _begin(self, newest: int) -> None:
        self._begun = True
        self.prediction = Prediction(self.receiver.own_state(), newest, self._tuned, self._planet.solid)
        self._choose_view()
        # These ticks are the server's past, or will be before a command could get there.
        while self.prediction.tick < min(math.floor(self.timing.command_time), newest + _MAX_AHEAD - 1):
            self.prediction.step(new_row(Command))
        self._unsent = self.prediction.tick + 1

    def _operate(self, controls: Controls) -> None:
        journal, pressed = self._journal, controls.pressed
        if not pressed:
            return
        journal.ghost ^= Control.TOGGLE_GHOST in pressed
        journal.probes ^= Control.TOGGLE_PROBES in pressed
        if Control.NEXT_MIND in pressed:
            self.inspector.next(self._crowd.characters)
        if Control.SWAP_SHOULDER in pressed:
            self.outlook.camera.swap_shoulder()
        if self.lab and self.lab.operate(pressed):
            self._connection.send_message(encode(self.lab.switches))
            switches = self.receiver.combat.shooters[self._slot].switches
            switches.strict = not self.lab.switches.near_miss
            journal.score_at_switch = HitTally(0, journal.score.hits_seen, journal.score.hits_confirmed)

    def _predict(self, controls: Controls, newest: int, now: float) -> None:
        """Make the commands that are due. Each names the view and the aim of the frame that is on screen.

        A click between two ticks keeps the frame that it was made on, for the next command.
        """
        prediction, steering = self.prediction, self._steering
        command, me = steering.command, prediction.state
        if me.life != command.life:
            steering.begin_life(me.life, unit(vec(me.position)), heading_of(me), bool(me.flight.dropping))
            self.outlook.camera.reset()
        steering.apply(controls, bool(me.cable.attached))
        if Control.FIRE in controls.pressed and self._click is None:
            self._click = new_row(ClientView), self._aim
            copy_view(self._click[0], self.view)

        first = prediction.tick + 1
        for tick in range(first, min(math.floor(self.timing.command_time) + 1, newest + _MAX_AHEAD) + 1):
            (view, aim), self._click = self._click or (self.view, self._aim), None
            address(command, steering.look, aim, view, tick)
            start = prediction.state.position
            attacks = prediction.step(command)
            self.shots.predict(prediction.state, command, tick, attacks)
            self.timing.made_command(tick)
            self._journal.distance += math.dist(prediction.state.position.tolist(), start.tolist())
        if prediction.tick >= first:
            unsent = min(max(self._unsent, newest + 1), first)
            self._connection.send(pack_commands(self._round.round, prediction.commands, unsent, prediction.tick), now)

    def _choose_view(self) -> None:
        leading = self.lab is None or self.lab.leading
        self._downlink.choose_view(round(self._tuning.rewind.lead_seconds * TICK_RATE * SUBTICKS) if leading else 0)

    def _scene(self, elapsed: float, players: dict[int, Player], lens: Frustum | None, now: float) -> Scene:
        receiver, prediction, solid, tuned = self.receiver, self.prediction, self._planet.solid, self._tuned
        self._choose_view()
        crowd = self._crowd
        own, me = crowd.characters[0], prediction.state

        prediction.fade(elapsed)
        early, late, share = prediction.show(own, self.timing.command_time, faded=True)
        feet = vec(own.root)
        self._steering.carry(unit(feet))
        journey = self.traveller.journey(me, self.timing.server_time, self._journal.paused) if self.traveller else None
        watching = journey is not None and (journey.aboard or journey.burst is not None)
        if not watching or not self.outlook.has_followed:
            viewpoint = self.outlook.follow(early, late, share, feet, self._steering.look, elapsed)
        if journey and watching:
            viewpoint = self.outlook.orbit(journey, elapsed)
        # Whoever is out may be watching through another camera, and the range's overlays show through walls.
        sees_all = watching or me.mode == MoveMode.DEAD or self.lab is not None
        crowd.show(self.view, players, culling_of(viewpoint, lens, self._core) if lens and not sees_all else ALL_SEEING)
        others, line = crowd.others, (viewpoint.position, viewpoint.forward, chest_of(me, tuned.movement))
        self._aim = crowd.birds.aim(aim_point(others, tuned.skeleton, solid, *line), others, *line)

        ghost, ghost_opacity = self._show_ghost(viewpoint, watching)
        zones = receiver.zones(len(self._planet.zones))
        ticks_left = None if self._round.end_tick is None else self._round.end_tick - self.timing.server_time
        rewind_ticks = prediction.tick + 1 - self.view.time / SUBTICKS
        return Scene(
            planet=self._planet,
            tuning=self._tuning,
            viewpoint=viewpoint,
            slot=self._slot,
            characters=crowd.characters,
            ghost=ghost,
            ghost_opacity=ghost_opacity,
            tracers=self.shots.tracers(1.0 - share, self.view),
            events=crowd.take_events(),
            zones=zones,
            players=players,
            hud=read_hud(
                me,
                self._aim,
                ticks_left,
                crowd.in_sight(viewpoint.position),
                zones,
                self._planet,
                tuned,
            ),
            net=self._downlink.figures(now, prediction.corrections, rewind_ticks * TICK * 1000),
            survey=probe(self._survey, me, tuned, solid) if self._journal.probes else None,
            laboratory=self.lab.overlay(others, receiver, self.timing.server_time, tuned, solid) if self.lab else None,
            birds=crowd.birds.birds,
            journey=journey,
            mind=self.inspector.mind,
        )

    def _show_ghost(self, viewpoint: Viewpoint, watching: bool) -> tuple[Table[PosedCharacter], float]:
        """The prediction at the tick that the server is running now; its last word is a whole trip older than that."""
        if watching or not self._journal.ghost or self.prediction.state.mode == MoveMode.DEAD:
            return self._ghost[:0], 0.0
        self.prediction.show(self._ghost[0], self.timing.server_time, faded=False)
        apart = math.dist(self._ghost["root"][0].tolist(), self._crowd.characters["root"][0].tolist())
        from_lens = math.dist(vec(self._ghost_chest), viewpoint.position)
        return self._ghost, smoothstep(apart, *_GHOST_FADE) * smoothstep(from_lens, *_GHOST_LENS_FADE)
