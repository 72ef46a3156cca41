"""The audit of a kill, as its victim gets it, against what the shooter's client drew."""

import numpy as np
import pytest
from msgspec.structs import replace

from game.client.prediction.controls import Control, Controls
from game.core.kernels import dtype_of
from game.core.vec import vec
from game.planet.traces import ray
from game.protocol.messages import DeathCause, Outcome
from game.server.reports.kill_report import KillReporter
from game.sim.events import EventFlag, EventKind, announce, logged
from game.sim.net_state import Bone
from game.sim.step import step
from game.tuning.skeleton import Part
from tests.support.audits import ask_for_audit
from tests.support.drills.hitreg_cast import BLADE, CONE, RIFLE, TEAPOT, armed, at, centre_of, join, on_range

DEADLY = replace(RIFLE, spread_degrees=0.0, burst=1)


def duel(weapon, metres, aim=lambda shown: centre_of(shown, Part.CHEST), strafing=False, link="lan", strict=True):
    """Returns the audit, the victim's bodies in each of the shooter's frames, and both players."""
    match, shooter = on_range([], link, armed(weapon), settle=1.5 if link == "bad" else 0.2, strict=strict)
    victim, drawn = join(match, "Bob", settle=0.2), []
    match.place(shooter, at(0, 0), at(0, 5))
    match.place(victim, at(-2.0 * strafing, metres), at(-2.0 * strafing, 0))
    victim.character.vitals.health, victim.character.vitals.shield, victim.character.vitals.shield_wait = 1.0, 0.0, 999
    match.run(0.6)
    victim.controls.right = -0.5 * strafing

    def script(_):
        drawn.append(shooter.sees(victim.slot)["bones"].tobytes())
        trigger = {Control.FIRE} if len(drawn) > 30 and len(drawn) % 4 == 0 else set()
        return shooter.turn_to(aim(shooter.sees(victim.slot)), Controls(held=trigger, pressed=trigger))

    shooter.script = script
    return ask_for_audit(victim, 4.0), drawn, shooter, victim


def chest_of(bones):
    return np.frombuffer(bones, dtype_of(Bone))["position"][Part.CHEST, :3]


def test_on_a_bad_link_it_shows_the_very_bones_that_the_shooter_drew():
    audit, drawn, shooter, victim = duel(DEADLY, 6, strafing=True, link="bad")
    shot = audit.shot
    assert (audit.killer, audit.killer_name, audit.victim) == (shooter.slot, "Alice", victim.slot)
    assert drawn.count(shot.rewound) == 1
    assert shot.present not in drawn
    assert np.linalg.norm(chest_of(shot.rewound) - chest_of(shot.present)) > 0.2
    assert audit.ping_ms == pytest.approx(shooter.scene.net.ping_ms, abs=40)
    assert shot.rewind_ms == pytest.approx(shooter.scene.net.rewind_ms, abs=35)
    assert (audit.cause, audit.was_rewound, shot.outcome, shot.clamped) == (DeathCause.BULLET, True, Outcome.HIT, False)
    fired = [event for event in shooter.events if event.kind == EventKind.SHOT]
    assert min(np.linalg.norm(event.position - audit.path[0]) for event in fired) < 0.01

    assert shooter.scene.kill_audit is None
    shooter.script = None
    victim.match.run_until(lambda: victim.scene.kill_audit is None, 7.0)
    victim.controls.pressed.add(Control.TOGGLE_AUDIT)
    victim.match.run(0.05)
    assert victim.scene.kill_audit is audit


def test_it_says_when_the_near_miss_sweep_was_used_and_the_path_passes_the_body():
    def beside_the_head(shown):
        radius = armed().skeleton.shapes[Part.HEAD].radius + armed().rewind.near_miss_players / 2
        return centre_of(shown, Part.HEAD) + vec((0.0, 0.0, radius))

    audit, *_ = duel(DEADLY, 6, beside_the_head, strict=False)
    head = np.frombuffer(audit.shot.rewound, dtype_of(Bone))["position"][Part.HEAD, :3]
    assert audit.shot.outcome == Outcome.NEAR_MISS
    assert np.linalg.norm(head - audit.path[-1]) > armed().skeleton.shapes[Part.HEAD].radius + 0.01


@pytest.mark.parametrize(("weapon", "metres", "cause"), [(CONE, 4, DeathCause.CONE), (BLADE, 1.5, DeathCause.BLADE)])
def test_cones_and_blades_are_audited(weapon, metres, cause):
    audit, drawn, shooter, _ = duel(weapon, metres)
    assert (audit.cause, audit.was_rewound) == (cause, True)
    assert audit.shot.rewound in drawn
    assert np.linalg.norm(audit.path[0] - shooter.character.position) < 1.8
    assert np.linalg.norm(audit.path[-1] - chest_of(audit.shot.rewound)) < 0.9


def test_a_blast_has_its_bounce_and_its_reach_and_was_not_rewound():
    weapon = replace(
        TEAPOT, bullet=replace(TEAPOT.bullet, bounce=replace(TEAPOT.bullet.bounce, count=1, keep_speed=0.2))
    )
    audit, _, shooter, _ = duel(weapon, 5.5, aim=lambda _: at(0.9, 4))
    heights = [np.linalg.norm(point) - np.linalg.norm(ground_under(shooter, point)) for point in audit.path]
    assert (audit.cause, audit.was_rewound, audit.reach) == (DeathCause.BLAST, False, TEAPOT.bullet.blast.radius)
    assert heights[0] > 1.0
    assert min(heights[1:-1]) < weapon.bullet.radius + 0.05
    assert np.linalg.norm(audit.path[-1] - chest_of(audit.shot.present)) < audit.reach + 1.0


def ground_under(player, point):
    return ray(player.match.world.planet.collision, vec(point) * 1.01, vec(point) * 0.5).point


@pytest.mark.parametrize("mark", [EventFlag.PECK, EventFlag.METEOR, EventFlag.COLLAPSE])
def test_a_peril_is_called_one(mark):
    match, player = on_range([], settle=0.0)
    world, kill_reporter = match.world, KillReporter(match.server.seats, thorough=False)
    player.character.vitals.protection = world.events.count = 0
    announce(world.events, EventKind.HIT, at(0, 0), target=player.slot, damage=1000.0, flags=mark)
    step(world)
    assert EventKind.KILL in logged(world.events)["kind"]
    (audit,) = kill_reporter.follow(world)
    assert (audit.cause, audit.killer, audit.shot, audit.path) == (DeathCause[mark.name], None, None, [])
