"""Showing a shooter how the server judged a shot."""

from game.core.kernels import new_row, new_table
from game.core.vec import vec
from game.protocol.messages import Audit, Outcome
from game.sim.combat.history import bodies_at
from game.sim.combat.rewind import is_rewound, rebuild
from game.sim.combat.show import blend_bodies, embody
from game.sim.combat.state import Target
from game.sim.combat.view import SUBTICKS
from game.sim.events import Event, EventKind, Mark
from game.sim.figure import Body, root_of
from game.sim.limits import TICK
from game.sim.switches import RewindMode
from game.sim.world import World
from game.tuning.skeleton import PARTS
from netcode.replication import NEVER, RING

_PATH_BEYOND = 2.0  # a miss is drawn so far past its target


def audit_of(world: World, event: Event) -> Audit | None:
    """For an event of the step that has just run; None if it is not the verdict on a shot."""
    outcome = _outcome(event)
    if outcome is None:
        return None
    combat, slot = world.combat, int(event.target)
    shooter, target = combat.shooters[event.actor], new_row(Target)
    weapon = world.tuning.weapons.weapons[event.weapon]
    view = shooter.graze_view if event.marks & Mark.EARLIER else shooter.this_view
    if shooter.switches.rewind == RewindMode.NONE or not is_rewound(weapon, world.tuning.rewind):
        view = combat.scopes[0].present
    posed = rebuild(target, combat, int(event.actor), slot, view, world.tuned, world.planet.solid)
    if posed.early == NEVER:
        return None
    embody(target.shown, combat.history, posed, world.tuned, world.planet.solid)
    present, pose = new_table(Body, PARTS), bodies_at(combat.history, world.tick, slot, world.tuned, world.planet.solid)
    blend_bodies(present, root_of(combat.history.figures[world.tick % RING, slot]), pose, pose, 0.0)

    point, line = vec(event.position), vec(event.direction)
    return Audit(
        outcome=outcome,
        target=slot,
        part=int(event.part),
        start=_plain(point - line * event.distance),
        end=_plain(point + line * (_PATH_BEYOND if outcome == Outcome.MISS else 0.0)),
        rewound=target.shown.bodies.tobytes(),
        present=present.tobytes(),
        rewind_ms=float(world.tick - view.time / SUBTICKS) * TICK * 1000,
        clamped=bool(event.marks & Mark.CLAMPED),
    )


def _outcome(event: Event) -> Outcome | None:
    if event.kind == EventKind.PASSED:
        return Outcome.MISS
    if event.kind == EventKind.REFUSED:
        return Outcome.REFUSED
    if event.kind != EventKind.HIT or event.marks & Mark.SPLASH:
        return None
    if event.marks & Mark.NEAR_MISS:
        return Outcome.NEAR_MISS
    return Outcome.HEADSHOT if event.marks & Mark.HEADSHOT else Outcome.HIT


def _plain(point: tuple[float, float, float]) -> tuple[float, float, float]:
    x, y, z = map(float, point)
    return x, y, z
