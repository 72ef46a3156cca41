"""Keeps a bot on foot from going over an edge, whatever it is doing."""

import math

from ai.blackboard import Blackboard
from ai.locomotion.path_following import Stride
from ai.locomotion.path_planning import next_link, noticed_by
from ai.nav.floor import holds
from ai.nav.known_ground import KnownGround
from ai.nav.search import HEEDLESS
from game.core.kernels import inline
from game.core.vec import ZERO, dot, length, turned, unit, vec
from game.sim.ai_debug import LinkKind
from game.sim.character.footing import effect_of
from game.sim.character.state import Character
from game.sim.net_state import MoveMode
from game.tuning.tuning import Tuning

_MARGIN = 0.45  # metres from the edge, at which it stops. The graph keeps further off
_PROBE_SPACING = 1.0  # less than any chasm is wide
_RISING_SECONDS = 0.3  # from a slide, before the feet can brake
_ONWARD = 0.95  # the cosine of a turn that is too slight to need a look
_TURNS = (0.0, math.pi / 4.0, -math.pi / 4.0, math.pi / 2.0, -math.pi / 2.0)


@inline
def mind_edges(
    stride: Stride, blackboard: Blackboard, me: Character, ground: KnownGround, tick: int, tuning: Tuning
) -> Stride:
    """Brake if it would not stop before the edge, or else turn along it. Ground that shudders counts as gone."""
    route, feet, velocity = blackboard.route, vec(me.position), vec(me.velocity)
    if next_link(route) == LinkKind.LEAP or (next_link(route) == LinkKind.LAUNCH and not route.leapt):
        return stride
    noticed = HEEDLESS if route.unsound else noticed_by(blackboard, tick)
    speed, grip = length(velocity), effect_of(tuning.surfaces, me.footing).grip
    stopping = speed * speed / (2.0 * tuning.movement.run.acceleration * max(grip, 0.05)) + _MARGIN
    stopping += speed * _RISING_SECONDS if me.mode == MoveMode.SLIDE else 0.0
    probes = math.ceil(stopping / _PROBE_SPACING) if speed > 1.0 else 0
    for probe in range(probes):
        if not holds(ground, feet + unit(velocity) * (stopping * (probe + 1) / probes), noticed):
            return Stride(-unit(velocity) * min(speed / 4.0, 1.0), stride.face, 0, False, stride.cable)
    if length(stride.wish) == 0.0 or (probes and dot(unit(stride.wish), velocity) > _ONWARD * speed):
        return stride
    for turn in _TURNS:
        wish = turned(stride.wish, unit(feet), turn)
        if holds(ground, feet + unit(wish) * _MARGIN, noticed):
            return Stride(wish, stride.face, stride.buttons, stride.jump and turn == 0.0, stride.cable)
    return Stride(ZERO, stride.face, stride.buttons, False, stride.cable)
