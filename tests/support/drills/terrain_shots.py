"""A client that shoots past cover in the second before and the second after it goes, or falls in the way."""

import random

import numpy as np
from msgspec.structs import replace

from game.client.prediction.controls import Control, Controls
from game.core.vec import Vec3, cross, tangent, unit, vec
from game.planet.breaking.breaks import break_pieces, of_kind
from game.planet.breaking.pieces import PieceKind
from game.planet.bvh import FOREVER, at_tick
from game.planet.traces import ray
from game.server.ai_interface import NullAi
from game.sim.command import STICK, point
from game.sim.expedition.cover import earliest_break
from game.sim.limits import MAX_SEATS, TICK, TICK_RATE
from game.sim.net_state import Archetype
from game.sim.rules.spawning import add_dummy, place_character
from game.tuning.skeleton import Part
from tests.support.drills.hitreg_cast import RIFLE, armed, centre_of
from tests.support.drills.hitreg_referee import Referee
from tests.support.drills.hitreg_trial import uneven_frames
from tests.support.drills.terrain_course import free_ground
from tests.support.drills.terrain_referee import BreakingReferee
from tests.support.drills.terrain_roaming import lying_on
from tests.support.stepper import Match

_TUNING = armed(replace(RIFLE, interval=3 * TICK, burst_gap=TICK, magazine=0))
_TARGET, _ITS_TEAM = MAX_SEATS, 200
_SETTLING_SECONDS = 1.5  # after the two have been put in place


class _Strafer(NullAi):
    """Steps from side to side, facing the shooter."""

    def __init__(self):
        self.facing = None

    def think(self, world, bots):
        if self.facing:
            me, command = world.characters[_TARGET], world.commands[_TARGET]
            point(command, tangent(self.facing - vec(me.position), unit(vec(me.position))), self.facing)
            command.generation, command.right = me.generation, STICK // 2 * (1 if (world.tick + 10) % 40 < 20 else -1)


def _stand_off(world, topples, luck):
    """A piece, and places on either side of it between which its going opens the line of fire, or closes it."""
    planet, pieces = world.planet, world.planet.pieces
    goes, collision = planet.collision.states["goes"], planet.collision
    for _ in range(200):
        if topples:
            row = pieces[luck.choice(of_kind(planet, PieceKind.FALLEN))]
            piece, middle, across = row.replaces, lying_on(row, luck.uniform(0.25, 0.7)), vec(row.axis)
        else:
            piece = luck.choice(np.flatnonzero((pieces["toughness"] > 0.0) & (pieces["kind"] == PieceKind.PROP)))
            middle = vec(pieces[piece].centre)
            across = tangent(Vec3(*(luck.gauss(0.0, 1.0) for _ in range(3))), unit(middle))
        ends = [free_ground(planet, middle + across * distance) for distance in (-luck.uniform(6.0, 12.0), 5.0)]
        if goes[piece] > world.tick + 100 * TICK_RATE and all(ends):
            eye, belly = (end + unit(end) * height for end, height in zip(ends, (1.4, 0.7), strict=True))
            states = collision.states.copy()
            break_pieces(planet, piece, world.tick + 1)
            changes = ray(collision, eye, belly).hit != ray(at_tick(collision, world.tick + 1), eye, belly).hit
            collision.states[:] = states
            if changes:
                return piece, *ends
    return _stand_off(world, False, luck) if topples else None


def shoot_past(biome, changes, seed, link="bad", server_delay=0):
    """The referee's tally. In the control, the server makes each change `server_delay` ticks later than it said."""
    luck, strafer = random.Random(seed), _Strafer()
    match = Match(_TUNING, strafer, seed=seed, biome=biome, round_seconds=3600.0)
    player = match.join(link=link, seed=seed, fps=uneven_frames(luck), settle=2.0)
    world, change = match.world, FOREVER
    add_dummy(world, _TARGET, _ITS_TEAM, vec(world.planet.spawns[0].position), vec(world.planet.spawns[0].heading))
    referee = Referee(match, player, BreakingReferee(player.scene.planet))

    def hands(_):
        target, view = player.sees(_TARGET), player.scene.viewpoint
        if target is None or target.net_state.archetype != Archetype.DUMMY:
            return Controls()
        box = cross(view.forward, view.up) * luck.uniform(-0.45, 0.45) + view.up * luck.uniform(-0.95, 0.95)
        held = {Control.FIRE} if abs(player.scene.planet_tick + 2.0 - change) < TICK_RATE - 2.0 else set()
        controls = Controls(right=0.4 if match.now % 0.8 < 0.4 else -0.4, held=held)
        return player.turn_to(centre_of(target, Part.PELVIS) + box, controls)

    player.script, player.watch, match.watch = hands, referee.after_frame, referee.after_tick
    for number in range(changes):
        piece, near, far = _stand_off(world, number % 3 == 2, luck)
        match.place(player, near, far)
        place_character(world, _TARGET, far, tangent(near - far, unit(far)))
        world.characters[_TARGET].vitals.protection, strafer.facing = 0, near
        match.run(_SETTLING_SECONDS)
        change = earliest_break(world, world.expedition.rules.expedition.cover)
        break_pieces(world.planet, piece, change)
        match.run(0.1)
        for ticks in (world.planet.collision.states["goes"], world.planet.collision.states["appears"]):
            ticks[ticks == change] += server_delay
        match.run((change - world.tick) * TICK + 1.2)
    match.run(1.0)
    return referee.tally()
