"""The practice range: its dummies, switches, tally and audits."""

import numpy as np
import pytest
from msgspec.structs import replace

from ai.population.dummies import load_routines
from game.client.prediction.controls import Control, Controls
from game.core.kernels import dtype_of
from game.core.vec import cross, length, unit, vec
from game.planet.practice import dummy_places
from game.protocol import messages
from game.protocol.messages import Audit, Outcome, SetHitregOptions, encode
from game.server.ai_interface import NullAi
from game.server.replication.view_validation import ClampReason
from game.sim.command import STICK
from game.sim.events import EventFlag, EventKind
from game.sim.lag_compensation.options import RewindMode
from game.sim.net_state import Bone, MoveMode
from game.tuning.skeleton import Part
from tests.support.drills.hitreg_cast import CONE, FIRST, RIFLE, actor, armed, at, centre_of, dummy, on_range
from tests.support.stepper import Match

PISTOL = replace(RIFLE, burst=1, interval=0.1, magazine=0, spread_degrees=0.0)


@pytest.fixture(scope="module")
def routines():
    """Ten seconds of each dummy's states, after it has had time to start."""
    match, states = Match(practice=True), []
    match.run(4.0)
    match.watch = lambda _: states.append(match.world.characters[FIRST : FIRST + len(load_routines())].copy())
    match.run(10.0)
    return {routine.place: np.array(states)[:, number] for number, routine in enumerate(load_routines())}


def cycles(values, low, high):
    """How often `values` rise from `low` or less to `high` or more."""
    ends = (values >= high)[(values <= low) | (values >= high)]
    return int((np.diff(ends.astype(int)) == 1).sum())


@pytest.mark.parametrize("routine", load_routines(), ids=lambda routine: routine.place)
def test_each_dummy_does_its_routine(routines, routine):
    states, home = routines[routine.place], dummy_places()[routine.place]
    offsets = states["position"] - home.position
    aside = offsets @ cross(home.heading, unit(home.position))
    crouches, leans = cycles(states["posture"]["crouch"], 0.0, 1.0), cycles(states["posture"]["lean"], -0.9, 0.9)
    assert crouches == (pytest.approx(10 / routine.crouch_seconds, abs=1) if routine.crouch_seconds else 0)
    assert leans == (pytest.approx(10 / routine.lean_seconds, abs=1) if routine.lean_seconds else 0)
    assert np.abs(offsets @ home.heading).max() < 1.0
    if routine.swing_height:
        assert (states["mode"] == MoveMode.SWING).all()
        assert cycles(aside, -2.5, 2.5) >= 2
        assert (offsets @ unit(home.position)).min() == pytest.approx(routine.swing_height, abs=1.0)
    else:
        assert (states["mode"] == MoveMode.GROUND).all()
        assert np.abs(aside).max() < routine.strafe + 0.7
        assert not routine.strafe or cycles(aside, -routine.strafe, routine.strafe) >= 2


def press(match, player, control, seconds=0.4):
    player.controls.pressed.add(control)
    match.run(seconds)


def track(match, player, seconds, held=(), above=0.0, part=Part.HEAD):
    def script(_):
        spot = centre_of(player.sees(FIRST), part)
        return player.turn_to(spot + unit(spot) * above, Controls(held=set(held)))

    player.script = script
    match.run(seconds)
    player.script = None


def test_the_tally_follows_the_switches_and_starts_afresh_with_each():
    match, player = on_range([dummy(0, 5, crouch_seconds=0.9)], "bad", armed(PISTOL))
    shares = {}
    for mode in RewindMode:
        assert (player.scene.debug.rewind, player.scene.net.hits_seen) == (mode, 0)
        track(match, player, 0.1)
        track(match, player, 0.9, {Control.FIRE}, above=0.1)
        match.run(1.8)  # lost confirmations may be resent several times
        assert player.scene.net.hits_seen >= 6
        shares[mode] = player.scene.net.hits_confirmed / player.scene.net.hits_seen
        press(match, player, Control.NEXT_REWIND)
    assert shares[RewindMode.POSE] == 1.0
    assert max(shares[RewindMode.ROOT], shares[RewindMode.NONE]) < 0.8


def test_the_lead_switch_moves_others_back_to_their_smoothed_place():
    match, player = on_range([dummy(0, 6, strafe=9.0)], settle=0.5)
    assert length(vec(player.sees(FIRST).root) - vec(player.sees(FIRST).smoothed)) == pytest.approx(0.375, abs=0.02)
    press(match, player, Control.TOGGLE_LEAD, 0.1)
    assert player.scene.debug.lead_ms == 0.0
    assert length(vec(player.sees(FIRST).root) - vec(player.sees(FIRST).smoothed)) < 0.01


def test_hits_agree_again_soon_after_each_change_of_link():
    match, player = on_range([dummy(0, 5, strafe=2.0)], tuning=armed(PISTOL))
    for name in ("average", "bad", "lan"):
        press(match, player, Control.NEXT_LINK, 1.5)
        track(match, player, 0.1, part=Part.PELVIS)
        track(match, player, 0.6, {Control.FIRE}, part=Part.PELVIS)
        match.run(0.1)
        match.run_until(lambda: player.scene.net.hits_confirmed == player.scene.net.hits_seen, 1.5)
        assert player.scene.net.link == name
        assert player.scene.net.hits_seen >= 4
    clamps = match.server.round.input_queue.clamps
    assert clamps.sum() == clamps[ClampReason.NONE] + clamps[ClampReason.STARVED], "no honest view was doubted"


def test_a_shot_that_hits_two_counts_once():
    match, player = on_range([dummy(0, 3), dummy(0.5, 20)], tuning=armed(CONE), settle=0.3)
    player.turn_to(at(0.5, 20, 1.3))
    match.run(0.1)
    press(match, player, Control.FIRE, 0.5)
    assert len({event.target for event in player.events if event.kind == EventKind.HIT}) == 2
    assert (player.scene.net.hits_seen, player.scene.net.hits_confirmed) == (1, 1)


def audit_of_a_shot(match, player, above):
    track(match, player, 0.2, above=above)
    track(match, player, 0.05, {Control.FIRE}, above=above)
    match.run(0.25)
    return player.scene.debug.audit


def test_an_audit_gives_the_verdict_and_the_near_miss_switch_changes_it():
    match, player = on_range([dummy(0, 8)], tuning=armed(PISTOL), settle=0.3, strict=False)
    assert audit_of_a_shot(match, player, 0.0) is None, "the overlay is off"
    press(match, player, Control.TOGGLE_HITBOXES, 0.05)
    outcomes = [audit_of_a_shot(match, player, above).outcome for above in (0.0, -0.7, 0.27, 0.6)]
    assert outcomes == [Outcome.HEADSHOT, Outcome.HIT, Outcome.NEAR_MISS, Outcome.MISS]
    press(match, player, Control.TOGGLE_NEAR_MISS, 0.1)
    assert audit_of_a_shot(match, player, 0.27).outcome == Outcome.MISS


@pytest.mark.parametrize(("above", "outcome"), [(0.0, Outcome.HEADSHOT), (0.3, Outcome.NEAR_MISS)])
def test_an_audit_holds_the_very_bones_that_were_drawn_when_the_bullet_passed(above, outcome):
    """Someone further off keeps a near miss waiting for some ticks."""
    stroller = actor(1.2, 4, lambda _me, command, _seconds: setattr(command, "right", STICK // 12))
    targets = [stroller, dummy(0, 20)]
    match, player = on_range(targets, "bad", armed(replace(PISTOL, interval=0.3)), strict=False)
    drawn, audits = {}, {}

    def note(_):
        drawn[player.sees(FIRST).bones.tobytes()] = centre_of(player.sees(FIRST), Part.HEAD)
        audit = player.scene.debug.audit
        if audit and (audit.outcome, audit.target) == (outcome, FIRST):
            audits[audit.rewound] = audit

    player.controls.pressed.add(Control.TOGGLE_HITBOXES)
    match.run(0.05)
    player.watch = note
    track(match, player, 0.1, above=above)
    track(match, player, 2.0, {Control.FIRE}, above=above)
    assert len(audits) >= 2
    for bones, audit in audits.items():
        assert length(drawn[bones] - vec(audit.end)) == pytest.approx(0.2, abs=0.005), "on the head's skin"
        assert 350 < audit.rewind_ms < 650
        assert not np.array_equal(np.frombuffer(audit.present, dtype_of(Bone)), np.frombuffer(bones, dtype_of(Bone)))


def test_the_overlay_shows_the_servers_present_ahead_of_what_is_drawn():
    match, player = on_range([dummy(-6, 6, strafe=14.0)], "bad", settle=0.4)
    press(match, player, Control.TOGGLE_HITBOXES, 0.1)
    truth, debug = vec(match.world.characters[FIRST].position), player.scene.debug
    assert length(vec(debug.present[0].root) - truth) < 0.5 < length(vec(player.sees(FIRST).root) - truth)
    assert len(debug.arrivals) == 6


def test_a_normal_server_ignores_the_switches_and_sends_no_audits(monkeypatch):
    match, received, decode = Match(armed(PISTOL), NullAi(), bots=2), [], messages.decode
    monkeypatch.setattr(messages, "decode", lambda *arguments: received.append(decode(*arguments)) or received[-1])
    player = match.join(settle=0.1)
    (statue,) = match.server.seats.bots
    target, me = match.world.characters[statue.slot], player.character
    target.position, target.vitals.protection = me.position + np.array(player.scene.viewpoint.forward) * 2.0, 0
    player.client.play._connection.send_message(encode(SetHitregOptions(RewindMode.NONE, near_miss=False)))
    player.controls.pressed |= {Control.NEXT_REWIND, Control.TOGGLE_HITBOXES}
    match.run(0.5)
    player.script = lambda _: player.turn_to(
        centre_of(player.sees(statue.slot), Part.CHEST), Controls(held={Control.FIRE})
    )
    match.run(0.5)
    assert any(event.kind == EventKind.HIT and not event.flags & EventFlag.PREDICTED for event in player.events)
    assert any(isinstance(message, SetHitregOptions) for message in received)
    assert not any(isinstance(message, Audit) for message in received)
    assert match.world.combat.shooters[player.slot].hitreg_options.tolist() == (RewindMode.POSE, False, False)
    assert player.scene.debug is None
