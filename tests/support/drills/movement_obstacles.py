"""Obstacles of known size, and what a character who meets one should do.

The rules are written out here, apart from the traversal table. Sizes keep MARGIN from the rules' bounds.
"""

import itertools
import math
import random
from dataclasses import dataclass

import numpy as np

from game.core.vec import Vec3
from game.sim.command import Button
from game.sim.net_state import MoveMode
from game.tuning.traversal import MoveKind
from tests.support.scenes import PACKED_TUNING, RADIUS, Stage

MARGIN = 0.03  # metres; also ten times this in metres a second, and fifty times in degrees
HULL_RADIUS = 0.35
RUN, SPRINT = 7.5, 11.0
RUNNING_FROM = 4.0
GLANCING_FROM = 55.0
IN_JUMPING_REACH, OUT_OF_REACH = 3.7, 3.9  # between them it depends on the tick

_TILE = 2.0  # blocks are built from pieces, which follow the curve of the planet to a centimetre
_WING = 6.0  # how far the obstacle reaches to the side that the approach leans to
_CROSSINGS = (MoveKind.HURDLE, MoveKind.VAULT, MoveKind.SLIDE_UNDER)


@dataclass(frozen=True)
class Case:
    """The obstacle's front is the plane forward = 0. Heights count from the floor before it."""

    height: float
    depth: float
    speed: float = RUN
    degrees: float = 0.0  # off head-on
    gap: float = 0.0  # under it
    drop: float = 0.0  # of the floor behind it
    headroom: float | None = None  # over it
    room_behind: float | None = None  # up to a wall
    press_at: float = 0.4  # from the hull to the obstacle, along the approach
    up: Vec3 = Vec3(0.0, 0.0, 1.0)  # noqa: RUF009
    forward: Vec3 = Vec3(0.0, 1.0, 0.0)  # noqa: RUF009


@dataclass(frozen=True)
class Outcome:
    kind: MoveKind = MoveKind.NONE
    running: bool = False
    from_ground: bool = False
    speed_before: float = 0.0
    speed_after: float = 0.0
    ticks: int = 0
    forward: float = 0.0  # where it ended
    height: float = 0.0
    grounded: bool = False


def expected_move(case):
    if abs(case.degrees) > GLANCING_FROM or case.headroom is not None or case.room_behind is not None:
        return MoveKind.NONE
    if case.gap:
        return MoveKind.SLIDE_UNDER if case.depth < 2.5 else MoveKind.NONE
    if case.height < 0.25 or case.height > OUT_OF_REACH:
        return MoveKind.NONE
    if case.height < 0.625:
        return MoveKind.STEP_UP
    if case.height < 1.25:
        if case.depth > 1.4 or case.drop > 2.0:
            return MoveKind.MANTLE
        return MoveKind.HURDLE if case.depth < 0.5 else MoveKind.VAULT
    return MoveKind.CLIMB if case.height < 2.5 else MoveKind.CATCH


def complaint(case, outcome):
    """What was wrong with the outcome, or None."""
    kind = expected_move(case)
    if case.room_behind is not None and not outcome.from_ground:
        return None  # the refused press is a plain jump, from which one may scramble onto the top
    if outcome.kind != kind:
        return f"{outcome.kind.name} in place of {kind.name}"
    if kind == MoveKind.NONE:
        ran_over = case.height < 0.25 and abs(case.degrees) < GLANCING_FROM
        return "stopped by a pebble" if ran_over and outcome.forward < 0.0 else None

    speed = outcome.speed_before if kind == MoveKind.CATCH else case.speed
    if outcome.running != (speed >= RUNNING_FROM):
        return "the wrong variant"
    if outcome.speed_after < 0.9 * speed - 0.05:
        return "momentum lost"
    if kind in _CROSSINGS:
        arrived = outcome.forward > case.depth + HULL_RADIUS - 0.05 and abs(outcome.height + case.drop) < 0.1
    else:
        arrived = -0.05 < outcome.forward < case.depth + 0.05 and abs(outcome.height - case.height) < 0.1
    return None if arrived and outcome.grounded else "ended in the wrong place"


def build(case):
    stage = Stage(case.up, case.forward, size=9.0, cells=12)
    floor, across = case.drop, (-_TILE, _WING)
    across = across if case.degrees >= 0.0 else (-across[1], -across[0])
    depth = case.depth * RADIUS / (RADIUS + floor + (case.gap or case.height))  # blocks widen upwards
    if case.drop:
        _block(stage, (-6.0, 6.0), (-6.0, 0.0), (-1.0, floor))
    _block(stage, across, (0.0, depth), (floor + case.gap if case.gap else -1.0, floor + case.height))
    if case.headroom is not None:
        _block(stage, across, (0.0, case.depth + 2.0), (floor + case.height + case.headroom, floor + 7.0))
    if case.room_behind is not None:
        _block(stage, across, (case.depth + case.room_behind, case.depth + 1.5), (-1.0, floor + 7.0))
    return stage


def attempt(case, packed_tuning=PACKED_TUNING):
    """Run at the obstacle, press the key that a player would, and report the first move that follows."""
    stage, slant = build(case), math.radians(case.degrees)
    run_up = HULL_RADIUS / math.cos(slant) + case.press_at + 0.3 + 0.2 * case.speed
    puppet = stage.puppet(-run_up * math.sin(slant), -run_up * math.cos(slant), case.drop, case.degrees)
    puppet.packed_tuning = packed_tuning
    top_speed, held = (SPRINT, Button.SPRINT) if case.speed > RUN else (RUN, 0)
    needs_key, me = case.gap or case.height > 0.625, puppet.me

    for _ in range(round(60 * (run_up / case.speed + 0.8))):
        right, forward, _ = stage.local(me.position.tolist())
        if right * math.copysign(1.0, slant) > _WING - 1.0:
            return Outcome(forward=forward)  # it has run along the obstacle, nearly to its end
        distance = (-forward - HULL_RADIUS) / math.cos(slant)
        if needs_key and distance < case.press_at:
            puppet.press("crouch" if case.gap else "jump")
            needs_key = False
        from_ground = me.mode != MoveMode.AIR
        speed_before = max(float(np.dot(me.velocity, puppet.heading)), 0.0)
        puppet.step(case.speed / top_speed, held=held)
        if me.mode == MoveMode.TRAVERSE:
            break
    else:
        return Outcome(forward=stage.local(me.position).y)

    while me.mode == MoveMode.TRAVERSE:
        puppet.step(case.speed / top_speed, held=held)
    _, forward, height = stage.local(me.position)
    traversal = me.traversal
    kind, running, grounded = MoveKind(traversal.kind), bool(traversal.running), me.mode != MoveMode.AIR
    return Outcome(
        kind,
        running,
        from_ground,
        speed_before,
        puppet.speed,
        int(traversal.tick),
        forward,
        height - case.drop,
        grounded,
    )


def random_case(luck):
    def between(*bounds, margin=MARGIN):
        low, high = luck.choice(list(itertools.pairwise(bounds)))
        return luck.uniform(low + margin, high - margin)

    def direction():
        return Vec3(*(luck.gauss(0.0, 1.0) for _ in range(3)))

    speed = between(1.0, RUNNING_FROM, SPRINT + 10 * MARGIN, margin=10 * MARGIN)
    sizes = {
        "height": between(0.25, 0.625, 1.25, 2.5, IN_JUMPING_REACH),
        "depth": between(0.1, 0.5, 1.4, 4.0),
        "degrees": between(-GLANCING_FROM, GLANCING_FROM, margin=50 * MARGIN),
    }
    waist_high, low_gap = between(0.625, 1.25), between(0.9, 1.6)
    _, changes = luck.choices(
        kinds := [
            (40, {}),
            (15, {"height": waist_high}),
            (8, {"height": waist_high, "drop": between(0.2, 2.0, 3.5)}),
            (12, {"gap": low_gap, "height": low_gap + between(0.1, 3.0), "depth": between(0.1, 2.5)}),
            (2, {"gap": low_gap, "height": 5.0, "depth": between(2.5, 4.0)}),
            (3, {"height": between(0.05, 0.25)}),
            (5, {"height": between(OUT_OF_REACH, 6.0)}),
            (5, {"headroom": between(0.2, 1.25), "depth": between(1.4, 4.0), "height": between(0.25, 1.25, 2.5)}),
            (5, {"room_behind": between(0.3, 0.7), "depth": between(0.1, 1.4), "height": waist_high}),
            (5, {"degrees": luck.choice((-1, 1)) * between(GLANCING_FROM, 75.0, margin=50 * MARGIN)}),
        ],
        [weight for weight, _ in kinds],
    )[0]
    press_at = luck.uniform(0.05, 0.5) + speed * luck.uniform(1 / 60, 0.1)
    return Case(**sizes | changes, speed=speed, press_at=press_at, up=direction(), forward=direction())


def judge(count, seed=1, packed_tuning=PACKED_TUNING):
    """Each case with its outcome and the complaint about it."""
    luck = random.Random(seed)
    for case in (random_case(luck) for _ in range(count)):
        outcome = attempt(case, packed_tuning)
        yield case, outcome, complaint(case, outcome)


def _block(stage, right, forward, height):
    def pieces(low, high):
        return itertools.pairwise(np.linspace(low, high, math.ceil((high - low) / _TILE) + 1))

    for piece in itertools.product(pieces(*right), pieces(*forward)):
        stage.box(*piece, height)
