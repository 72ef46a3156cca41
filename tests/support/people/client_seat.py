"""A person at a real client. Their hands work on a world that is rebuilt from each frame, and move the controls."""

import numpy as np

from game.client.app.autopilot import turn_towards
from game.client.prediction.controls import Control, Controls
from game.client.remote.frustum import USUAL_ASPECT, Frustum
from game.core.directions import decode_direction
from game.core.kernels import new_table
from game.core.vec import cross, dot, tangent, turned, unit, vec
from game.sim.birds.sample import BirdFlight
from game.sim.birds.state import Flock
from game.sim.character.stance import chest_of
from game.sim.command import LOOK_BITS, STICK, Button
from game.sim.events import EventFlag
from game.sim.expedition.state import ExpeditionState
from game.sim.limits import FIRST_BIRD, FLOCK_SIZE, MAX_FLOCKS, TICK, TICK_RATE, ticks
from game.sim.net_state import BLEND_STEPS, POSITION_STEPS, VELOCITY_STEPS, Archetype, wave_age
from game.sim.world import World
from tests.support.people.person import Hands, is_time_to_look

FPS = 20

_WINDOW = Frustum(USUAL_ASPECT, None)
_HELD = {button: Control[button.name] for button in Button if button.name in Control.__members__}
_PRESSES = "fire", "jump", "crouch", "reload", "cable"
_FAR, _NEAR = 30.0, 3.0  # metres to the point that the crosshair is put on
_DIVING_REACH = 20.0  # a bird that warns from so near is taken to mean this player


class ClientSeat:
    """The `script` of a stepper's `Player`, for one planet."""

    def __init__(self, person, director):
        self._person, self._director, self._world = person, director, None
        self._wants_cable = self._was_cabled = False

    def __call__(self, player):
        scene, prediction = player.scene, player.client.play and player.client.play.prediction
        controls = Controls(frustum=_WINDOW)
        if prediction is None or scene.expedition.aboard or scene.expedition.burst is not None:
            return controls
        if self._world is None:
            self._begin(scene, prediction)
        world, slot = self._world, scene.slot
        me, command = world.characters[slot], world.commands[slot]
        self._rebuild(scene, prediction.state)
        before = command.presses.copy()
        for tick in range(max(world.tick + 1, prediction.tick - TICK_RATE // 4), prediction.tick + 1):
            world.tick = tick
            if is_time_to_look(tick):
                self._person.look(scene, tick)
            if tick % TICK_RATE == 0 and (choice := self._person.answer(scene.expedition)):
                controls.orders.append(choice)
            self._hands.act(len(scene.birds) > 0)
            world.events.count, me.look_u, me.look_v = 0, command.look_u, command.look_v
        self._move(controls, scene, me, command)
        self._press(controls, me, command, before)
        return controls

    def _begin(self, scene, prediction):
        expedition, planet = scene.expedition, scene.planet
        self._world = world = World(planet, scene.tuning, prediction.tick - 1, expedition.timeline.end)
        world.planet, world.zones, world.flocks = planet, scene.zones.copy(), new_table(Flock, MAX_FLOCKS)
        world.flocks["members"] = FLOCK_SIZE
        terms = expedition.rules, expedition.timeline, expedition.extraction_points, planet.spec.seats
        world.expedition = ExpeditionState(*terms, spawn_plates=np.zeros(0, np.int64))
        world.characters[scene.slot] = prediction.state
        self._heights = np.array([body.movement.hull.stand_height for body in scene.tuning.bodies])
        self._hands = Hands(world, self._director)
        self._person.take_seat(self._hands, scene.slot, int(prediction.state.team))

    def _rebuild(self, scene, own):
        """Others are placed where the next frame will show them, since that is the one that this input aims in."""
        world, others = self._world, scene.characters[1:]
        table, slots, states = world.characters, others["slot"], others["net_state"]
        me = table[scene.slot]
        look = (me.look_u, me.look_v) if me.generation == own.generation else (own.look_u, own.look_v)
        table["archetype"][world.active_slots] = Archetype.ABSENT
        table[scene.slot] = own
        me.look_u, me.look_v = look  # the line from its chest, and not the camera's
        world.active_slots = np.append(slots, scene.slot)
        if len(slots):
            velocities = np.stack([states[f"velocity_{axis}"] for axis in "xyz"], axis=1) / VELOCITY_STEPS
            table["position"][slots], table["velocity"][slots] = others["root"] + velocities / FPS, velocities
            for name in ("mode", "team", "archetype", "downed", "pinned"):
                table[name][slots] = states[name]
            table["height"][slots] = self._heights[states["archetype"]]
            table["posture"]["crouch"][slots] = states["crouch"] / BLEND_STEPS
            table["wave"]["running"][slots] = states["wave"]
        for row in np.flatnonzero(states["wave"]):
            state, wave = states[row], table[slots[row]].wave
            wave.began = world.tick - round(wave_age(state, world.tick))
            wave.origin = np.array([state.grip_x, state.grip_y, state.grip_z]) / POSITION_STEPS
        events = scene.events[scene.events["flags"] & (EventFlag.PREDICTED | EventFlag.UNPLACED) == 0]
        world.events.rows[: len(events)], world.events.count = events, len(events)
        expedition = scene.expedition
        world.expedition.meteors = [
            (round(expedition.tick) + ticks(meteor.seconds), meteor.position) for meteor in expedition.meteors
        ]
        self._rebuild_flocks(scene.birds, own.position)

    def _rebuild_flocks(self, shown, feet):
        flocks = self._world.flocks
        birds, where = flocks["birds"], np.divmod(shown["name"] - FIRST_BIRD, FLOCK_SIZE)
        birds["flight"], flocks["prey"] = BirdFlight.ABSENT, 0.0
        if len(shown):
            foresight = self._world.tuning.birds.samples.foresight_ticks * TICK  # as the server's birds have
            birds["position"][where] = shown["position"] + shown["velocity"] * (foresight + 1 / FPS)
            birds["velocity"][where], birds["flight"][where] = shown["velocity"], shown["flight"]
            flocks["centre"][where[0]] = shown["position"]
            flocks["prey"][where[0][np.linalg.norm(shown["position"] - feet, axis=1) < _DIVING_REACH]] = feet

    def _move(self, controls, scene, me, command):
        """Put the crosshair on the line that the hands want, and push the stick so as to go their way."""
        view, report = scene.viewpoint, self._hands.blackboards[scene.slot].report
        look = decode_direction(command.look_u, command.look_v, LOOK_BITS)
        chest, up = chest_of(me, self._world.packed_tuning.movement), unit(vec(me.position))
        mark = chest + look * (max(report.distance, _NEAR) if report.in_sight else _FAR)
        shoulder = view.position + view.forward * dot(chest - view.position, view.forward) + vec(me.velocity) / FPS
        controls.turn_right, controls.turn_up = turn_towards(view, mark - shoulder)
        meant, heading = tangent(look, up), turned(tangent(view.forward, up), up, -controls.turn_right)
        wish = (meant * float(command.forward) + cross(meant, up) * float(command.right)) / STICK
        controls.forward, controls.right = dot(wish, heading), dot(wish, cross(heading, up))

    def _press(self, controls, me, command, before):
        controls.weapon = int(command.weapon)
        controls.held = {control for button, control in _HELD.items() if command.buttons & button}
        pressed = {Control[name.upper()] for name in _PRESSES if command.presses[name] != before[name]}
        if not self._person.strategy.plan.fires:
            pressed.discard(Control.FIRE)
        # The cable goes to the point that was on screen, so it waits for the frame after the turn.
        controls.pressed = pressed - {Control.CABLE} | ({Control.CABLE} if self._wants_cable else set())
        self._wants_cable = Control.CABLE in pressed and not self._wants_cable
        if me.cable.attached and not self._was_cabled:  # reeling in takes a fresh press
            controls.held.discard(Control.SPRINT)
        self._was_cabled = bool(me.cable.attached)
