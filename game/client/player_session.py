"""One round as a player. Each frame: receive snapshots, reconcile, predict, place the camera, interpolate others."""

import math

from game.client.cadence import Cadence
from game.client.camera.cuts import CutDelay
from game.client.camera.rig import CameraRig
from game.client.debug.ai import AiInspector
from game.client.debug.hitreg import HitregDebug
from game.client.debug.traversal import probe
from game.client.frame import NetStats, PosedPin, Scene
from game.client.hud_state import read_hud
from game.client.net.clock_sync import ClockSync
from game.client.net.snapshot_decoder import SnapshotDecoder
from game.client.net.snapshot_stream import SessionState, SnapshotStream
from game.client.prediction.aim import SightLine, aim_point
from game.client.prediction.character import Prediction
from game.client.prediction.command_builder import CommandBuilder, set_aim_and_view
from game.client.prediction.controls import Control, Controls
from game.client.prediction.ghost import ServerGhost
from game.client.prediction.shots import HitTally
from game.client.remote.culling import NO_CULLING
from game.client.remote.frustum import Frustum, culling_of
from game.client.remote.pins import interpolate_pins
from game.client.remote.world import RemoteWorld
from game.client.spectator.death_spectate import DeathSpectate
from game.core.kernels import new_row, new_table
from game.core.vec import ZERO, Vec3, unit, vec
from game.planet.horizon import horizon_of, open_horizon
from game.planet.planet import Planet
from game.protocol.commands import pack_commands
from game.protocol.messages import NewRound, Player, Welcome, encode
from game.sim.character.intent import heading_of
from game.sim.character.probe_result import ProbeResult
from game.sim.character.stance import chest_of
from game.sim.command import MAX_CONFIRMED_AGE, MAX_PLANET_AGE, Command
from game.sim.lag_compensation.client_view import SUBTICKS, ClientView, copy_view
from game.sim.lag_compensation.starvation import repeat_command
from game.sim.limits import MAX_SEATS, TICK, TICK_RATE
from game.sim.net_state import MoveMode
from game.tuning.tuning import packed
from netcode.replication.entities import RING
from netcode.transport.connection import Connection

_MAX_AHEAD = 60  # ticks of prediction past the newest snapshot; then the character waits for the server


class PlayerSession:
    def __init__(
        self, connection: Connection, welcome: Welcome, round_: NewRound, planet: Planet, session: SessionState
    ) -> None:
        self._connection, self._round, self._planet, self._session = connection, round_, planet, session
        self._slot, self._tuning = welcome.slot, round_.modifiers.tuning(welcome.tuning)
        self.decoder = SnapshotDecoder(round_.round, self._slot, round_.tick, packed(self._tuning))
        self._world = world = RemoteWorld(self._slot, self.decoder.combat, welcome, round_, planet, session.score)
        self.shots, self.replica, self.note = world.shots, world.replica, world.note
        self.lab = HitregDebug() if planet.spec.practice else None
        self._stream = SnapshotStream(connection, self.decoder, session)
        self._death_spectate = DeathSpectate(connection, welcome, self.decoder, world)
        self._cut_delay = CutDelay(self.decoder)
        self.view = self._stream.view  # of the frame on screen
        self._aim = ZERO  # and the point under its crosshair
        self._planet_tick = 0.0  # and the time of its pieces
        self._click: tuple[ClientView, Vec3, float] | None = None  # those three at a click that no command carries yet
        self._command_builder = CommandBuilder(len(self._tuning.weapons.weapons))
        self.camera_rig = CameraRig(planet, self._tuning.movement, welcome.camera)
        self.inspector = AiInspector(connection)
        self._horizon = horizon_of(planet)
        self._ghost = ServerGhost(self._slot, session)
        self._pins = new_table(PosedPin, MAX_SEATS)
        self._probe_result = new_row(ProbeResult)
        self._unacked = 0  # the tick of the first command that the server has not acknowledged
        self._begun = False
        self._cadence, self._frames = Cadence(), 0
        self._has_press = False  # that no command carries yet
        self._names_in_sight: list[int] = []  # as of the last full frame
        self._net: NetStats
        self.prediction: Prediction

    @property
    def timing(self) -> ClockSync:
        return self._stream.timing

    def advance(self, now: float, controls: Controls, players: dict[int, Player]) -> Scene | None:
        """None until the first snapshot has come."""
        stream = self._stream
        newest = stream.advance(now, self.shots.receive)
        if newest is None:
            return None
        if not self._begun:
            self._begin(newest)
        self._unacked = max(self._unacked, stream.newest_command + 1)
        last = min(math.floor(self.timing.command_time) + 1, newest + _MAX_AHEAD)  # the last tick that is due
        self._skip_late_ticks(last)
        if newest > self.prediction.confirmed:
            self.prediction.reconcile(self.decoder.own_state(), newest)
        self._apply_toggles(controls)
        halted = self.replica is not None and self.prediction.tick >= self.replica.departure
        self._predict(Controls() if halted or self._session.paused else controls, newest, last, now)
        scene = self._scene(stream.elapsed, players, controls.frustum, now)
        scene = self._death_spectate.show(scene, controls.spectator, now, stream.real_elapsed)
        is_dead = self.prediction.state.mode == MoveMode.DEAD
        self._cut_delay.apply(scene, is_dead, self._death_spectate.awaits_subject, newest)
        return scene

    def _begin(self, newest: int) -> None:
        self._begun = True
        decoder, tuning, collision = self.decoder, self._world.packed_tuning, self._planet.collision
        self.prediction = Prediction(decoder.own_state(), newest, self._slot, decoder.combat, tuning, collision)
        self._choose_view()
        # These ticks are the server's past, or will be before a command could get there.
        while self.prediction.tick < min(math.floor(self.timing.command_time), newest + _MAX_AHEAD - 1):
            self.prediction.step(new_row(Command))
        self._unacked = self.prediction.tick + 1

    def _apply_toggles(self, controls: Controls) -> None:
        session, pressed = self._session, controls.pressed
        if not pressed:
            return
        if Control.TOGGLE_GHOST in pressed:
            self._ghost.toggle()
        session.probes ^= Control.TOGGLE_PROBES in pressed
        if Control.NEXT_MIND in pressed:
            self.inspector.next(self._world.characters)
        if Control.SWAP_SHOULDER in pressed:
            self.camera_rig.camera.swap_shoulder()
        if self.lab and self.lab.operate(pressed):
            self._connection.send_message(encode(self.lab.hitreg_options))
            self.decoder.combat.shooters[self._slot].hitreg_options.strict = not self.lab.hitreg_options.near_miss
            session.score_at_switch = HitTally(0, session.score.hits_seen, session.score.hits_confirmed)

    def _skip_late_ticks(self, last: int) -> None:
        """After a hitch, the first commands would come too late. Send none, and predict what the server does instead.

        A click then goes into a command that is played, and the hitch causes no correction.
        """
        prediction = self.prediction
        late = self.timing.skip_late(prediction.tick + 1, last)
        if 0 < late <= _MAX_AHEAD:  # after a longer stall, start again from the server's state
            command = prediction.commands[prediction.tick % RING :][:1].copy()[0]
            for starved in range(1, late + 1):
                repeat_command(command, starved)
                self._play(command)
            self._unacked = prediction.tick + 1

    def _play(self, command: Command) -> None:
        prediction = self.prediction
        start, attacks = prediction.state.position, prediction.step(command)
        self._planet.collision.present[0].tick = prediction.tick
        if push := self.shots.predict(prediction.state, command, prediction.tick, attacks):
            prediction.shove(push)
        self._session.distance += math.dist(prediction.state.position.tolist(), start.tolist())

    def _predict(self, controls: Controls, newest: int, last: int, now: float) -> None:
        """Make the commands that are due. Each carries the view and aim of the frame on screen, for lag compensation.

        A click between two ticks keeps the frame that it was made on, for the next command.
        """
        prediction, builder = self.prediction, self._command_builder
        command, me = builder.command, prediction.state
        if me.generation != command.generation:
            builder.begin_life(me.generation, unit(vec(me.position)), heading_of(me), bool(me.flight.dropping))
            self.camera_rig.camera.reset()
            self._cadence.make_full()
        builder.apply(controls, bool(me.cable.attached))
        builder.look_ahead(controls, bool(me.flight.dropping), self._stream.elapsed)
        if Control.FIRE in controls.pressed and self._click is None:
            self._click = new_row(ClientView), self._aim, self._planet_tick
            copy_view(self._click[0], self.view)

        first = prediction.tick + 1
        for tick in range(first, last + 1):
            (view, aim, planet_tick), self._click = self._click or (self.view, self._aim, self._planet_tick), None
            set_aim_and_view(command, builder.look, aim, view, tick)
            command.planet_age = min(max(tick - math.floor(planet_tick), 0), MAX_PLANET_AGE)
            command.confirmed_age = min(max(tick - prediction.confirmed, 0), MAX_CONFIRMED_AGE)
            self._play(command)
            self.timing.made_command(tick)
        if controls.pressed or self._has_press:
            self._cadence.make_full()
            self._has_press = prediction.tick < first
        if prediction.tick >= first:
            unacked = min(max(self._unacked, newest + 1), first)
            self._connection.send(pack_commands(self._round.round, prediction.commands, unacked, prediction.tick), now)

    def _choose_view(self) -> None:
        leading = self.lab is None or self.lab.leading
        self._stream.choose_view(round(self._tuning.rewind.lead_seconds * TICK_RATE * SUBTICKS) if leading else 0)

    def _scene(self, elapsed: float, players: dict[int, Player], frustum: Frustum | None, now: float) -> Scene:
        decoder, prediction, world = self.decoder, self.prediction, self._world
        collision, tuning, server_time = self._planet.collision, self._world.packed_tuning, self.timing.server_time
        self._choose_view()
        is_light = self._cadence.is_light(self.view, self._stream.real_elapsed)
        own, me = world.characters[0], prediction.state
        # The planet is shown at the player's own time, so that what they run on and shoot past is what they see.
        self._planet_tick = min(self.timing.command_time, prediction.tick)
        collision.present[0].tick = math.floor(self._planet_tick)

        prediction.fade(elapsed)
        early, late, t = prediction.show(own, self.timing.command_time, faded=True)
        feet = vec(own.root)
        self._command_builder.carry(unit(feet))
        expedition = self.replica.expedition(me, server_time, self._session.paused) if self.replica else None
        orbiting = expedition is not None and (expedition.aboard or expedition.burst is not None)
        if not (orbiting or is_light):  # nobody is culled from the ship, and the whole crust falls at once as it leaves
            open_horizon(self._horizon, self._planet.pieces, collision)
        if not orbiting or not self.camera_rig.has_followed:
            viewpoint = self.camera_rig.follow(early, late, t, feet, self._command_builder.look, elapsed)
        if expedition and orbiting:
            viewpoint = self.camera_rig.from_the_ship(expedition, elapsed)
        # No culling: a dead or boarded player may be spectating, and the range's overlays show through walls.
        sees_all = orbiting or me.mode == MoveMode.DEAD or self._cut_delay.awaits_respawn or self.lab is not None
        self._frames += 1
        culling = NO_CULLING
        if frustum and not sees_all:
            culling = culling_of(viewpoint, frustum, self._horizon, self._frames)
        world.show(self.view, players, culling)
        line = SightLine(viewpoint.position, viewpoint.forward, chest_of(me, tuning.movement))
        self._aim = world.birds.aim(aim_point(world.others, tuning, collision, line), world.others, line)
        self._aim = world.boss.aim(self._aim, line)

        if not is_light:
            rewind_ticks = prediction.tick + 1 - self.view.time / SUBTICKS
            self._net = self._stream.net_stats(now, prediction.corrections, rewind_ticks * TICK * 1000)
            self._names_in_sight = world.in_sight(viewpoint.position)
        scene = world.scene(viewpoint, decoder.zones(len(self._planet.zones)), self._net, server_time, 1.0 - t)
        scene.is_light, scene.planet_tick = is_light, self._planet_tick
        scene.hud = read_hud(scene, me, self._aim, self._names_in_sight, tuning)
        self._ghost.follow_link(self._net.ping_ms, elapsed)
        is_afoot = not orbiting and me.mode != MoveMode.DEAD
        scene.ghost, scene.ghost_opacity = self._ghost.show(prediction, server_time, feet, is_afoot)
        scene.probe_result = probe(self._probe_result, me, tuning, collision) if self._session.probes else None
        scene.debug = self.lab.overlay(world, decoder, server_time) if self.lab else None
        scene.pins = self._pins[: interpolate_pins(self._pins, *decoder.pins, self.view, world.characters)]
        scene.expedition, scene.ai_debug = expedition, self.inspector.mind
        return scene
