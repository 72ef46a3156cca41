"""What a player is shown of a hit is what happened: markers, their own teapots, and hits behind cover."""

import pytest
from msgspec.structs import replace

from game.client.prediction.controls import Control, Controls
from game.client.prediction.slow_bullets import SlowBullets, _Flight
from game.core.vec import length, vec
from game.sim.command import STICK
from game.sim.events import EventFlag, EventKind
from game.sim.limits import TICK
from game.sim.net_state import Archetype, MoveMode, velocity_of
from game.tuning.skeleton import Part
from game.tuning.weapons import Blast, FireMode
from netcode.transport.conditioner import PROFILES, LinkProfile
from tests.support.drills.hitreg_cast import FIRST, RIFLE, TEAPOT, actor, armed, at, centre_of, dummy, join, on_range
from tests.support.drills.hitreg_fights import upgraded_among_all
from tests.support.drills.hitreg_judges import CoverJudge, MarkerJudge, TeapotJudge

STEADY_RIFLE = replace(RIFLE, mode=FireMode.AUTOMATIC, interval=0.1, magazine=0, spread_degrees=0.0)
QUICK_TEAPOT = replace(TEAPOT, mode=FireMode.AUTOMATIC, interval=0.4, magazine=0)
SILENT = LinkProfile(0.0, 0.0, 1.0)


def judged(judge, match, player):
    player.watch, match.watch = judge.after_frame, judge.after_tick
    return judge


def fire_at(slot, seconds_ahead=0.0):
    def script(player):
        target = player.sees(slot)
        aim = centre_of(target, Part.CHEST) + velocity_of(target["net_state"]) * seconds_ahead
        return player.turn_to(aim, Controls(held={Control.FIRE}))

    return script


def stand(*_):
    pass


def markers_for(seconds, meddle):
    match, player = on_range([actor(0, 6, stand, Archetype.PLAYER)], "bad", armed(STEADY_RIFLE))
    meddle(match)
    judge, player.script = judged(MarkerJudge(match, player), match, player), fire_at(FIRST)
    match.run(seconds)
    player.script = None
    match.run(1.2)
    return match, judge.tallies()[0]


def test_each_hit_that_hurts_is_marked_and_none_on_the_dead():
    match, tally = markers_for(2.2, stand)
    assert match.world.characters[FIRST].mode == MoveMode.DEAD
    assert (tally.markers, tally.false, tally.unmarked) == (tally.hurts, 0, 0)
    assert tally.hurts >= 9
    assert tally.old_false >= 3, "the control: the screen showed the target alive for half a second more"


@pytest.mark.parametrize(
    "meddle",
    [
        lambda match: setattr(match.world.characters[FIRST].vitals, "protection", 1000),
        lambda match: setattr(match.world, "end_tick", match.world.tick),
    ],
    ids=["protected", "round over"],
)
def test_a_hit_that_can_do_no_damage_gives_sparks_and_no_marker(meddle):
    _, tally = markers_for(0.8, meddle)
    assert (tally.markers, tally.false, tally.hurts) == (0, 0, 0)
    assert tally.old_false >= 4


def test_markers_are_true_with_upgrades_among_bots_npcs_and_birds():
    tallies = upgraded_among_all("bad", 904, 8.0).markers.values()
    assert sum(tally.markers for tally in tallies) >= 5
    assert [(tally.false, tally.unmarked) for tally in tallies] == [(0, 0)] * len(tallies)


def pace(_me, command, seconds):
    command.right = STICK if seconds % 2.0 < 1.0 else -STICK


def teapots_at_a_runner(link):
    match, player = on_range([actor(2, 6, pace), dummy(-1, 7), dummy(-3, 7)], link, armed(QUICK_TEAPOT))
    judge, player.script = judged(TeapotJudge(match, player), match, player), fire_at(FIRST, 0.2)
    match.run(4.0)
    player.script = None
    match.run(4.0)
    direct = [event for event in player.events if event.kind == EventKind.HIT and event.flags & EventFlag.SPENT]
    assert len(direct) >= 2
    assert len(judge.bursts) >= 10
    assert len(player.scene.tracers) == 0
    return judge.bursts.values()


@pytest.mark.parametrize("link", ["lan", "bad"])
def test_a_teapot_flies_to_the_servers_burst_and_bursts_once(link):
    for burst in teapots_at_a_runner(link):
        assert burst.shown == 1
        assert burst.error < 0.02
        assert max(burst.jump, burst.strayed) < 0.6


def test_the_judge_notices_a_teapot_that_is_drawn_in_the_predicted_present(monkeypatch):
    monkeypatch.setattr(_Flight, "age_at", lambda flight, time: flight.first_age + time + flight.delay - flight.tick)
    monkeypatch.setattr(SlowBullets, "hold", lambda *_: False)
    # Nobody is drawn in that present, so it passes through those whom the server's strikes.
    monkeypatch.setattr("game.client.prediction.slow_bullets.copy_view", lambda now, _: setattr(now, "samples", 0))
    assert max(burst.jump for burst in teapots_at_a_runner("bad")) > 2.0


def thrown(link, targets=(), weapon=TEAPOT):
    match, player = on_range(targets, link, armed(weapon))
    for _ in range(5):
        player.turn_to(at(0, 8, 1.8))
        match.run(2 * TICK)
    judge, player.controls.pressed = judged(TeapotJudge(match, player), match, player), {Control.FIRE}
    match.run(3 * TICK)
    return match, player, judge


def test_a_teapot_leaves_at_once_and_waits_at_its_target_for_late_news():
    match, player, judge = thrown("average", [dummy(0, 8)])
    assert 0.0 < player.scene.tracers[0].flown < 1.5
    match.run_until(lambda: judge.bursts, 1.0)
    player.link.set_profile(PROFILES["average"], SILENT)
    match.run(0.1)
    player.link.set_profile(PROFILES["average"])
    match.run(1.0)
    (burst,) = judge.bursts.values()
    assert (burst.shown, max(burst.jump, burst.strayed) < 0.6) == (1, True)
    (hit, *_), (blast,) = ([e for e in player.events if e.kind == kind] for kind in (EventKind.HIT, EventKind.BLAST))
    assert length(vec(hit.position) - vec(blast.position)) < 0.02


def test_a_burst_underfoot_is_shown_before_the_servers_and_only_once():
    match, player = on_range((), "bad", armed(TEAPOT))
    for _ in range(5):
        player.turn_to(at(0, 0.5, 0.0))
        match.run(2 * TICK)
    judge, player.controls.pressed = judged(TeapotJudge(match, player), match, player), {Control.FIRE}
    match.run_until(lambda: judge.unconfirmed, 1.0)
    assert not judge.bursts
    match.run(2.0)
    (burst,) = judge.bursts.values()
    assert (burst.shown, burst.error < 0.05, judge.unconfirmed) == (1, True, [])


def test_a_teapot_that_the_server_never_fired_does_not_burst():
    match, player, _ = thrown("bad")
    player.character.mode = MoveMode.DEAD
    match.run(4.9)
    assert [event for event in player.events if event.kind == EventKind.BLAST] == []
    assert len(player.scene.tracers) == 0


def test_a_teapot_that_the_server_fired_from_elsewhere_is_drawn_on_the_servers_path():
    match, player, judge = thrown("bad")
    player.character.position = at(1.5, 0, 0.05)
    match.run(4.2)
    (burst,) = judge.bursts.values()
    assert (burst.shown, burst.jump < 0.6, burst.strayed < 1.6) == (1, True, True)


def test_a_slow_bullet_with_no_blast_ends_where_it_lands():
    pebble = replace(TEAPOT.bullet, blast=Blast(), bounce=replace(TEAPOT.bullet.bounce, count=0))
    match, player, _ = thrown("bad", weapon=replace(TEAPOT, bullet=pebble))
    match.run_until(lambda: player.events[-1].kind == EventKind.IMPACT, 3.0)
    match.run(2 * TICK)
    assert len(player.scene.tracers) == 0


def hidden_for(link, **rewind):
    """The victim runs from the open to behind the range's wall, under steady fire."""
    weapon = replace(STEADY_RIFLE, interval=3 * TICK, bullet=replace(RIFLE.bullet, damage=1.0))
    match, shooter = on_range([], link, armed(weapon, **rewind), settle=0.0, strict=False)
    victim = join(match, "Bob", settle=0.0)
    match.place(shooter, at(9.5, 8), at(9.5, 20))
    match.place(victim, at(13, 17), at(4, 17))
    match.run(1.2)
    judge, shooter.script = judged(CoverJudge(match, shooter), match, victim), fire_at(victim.slot, 2 * TICK)
    match.run(0.6)
    victim.controls = Controls(forward=1.0)
    match.run(1.0)
    victim.controls = Controls()
    match.run(0.8)
    assert judge.hidden_for[0] == 0.0
    return max(judge.hidden_for)


def test_hits_land_behind_cover_for_as_long_as_the_rewind_and_a_cap_shortens_that():
    assert 0.3 < hidden_for("bad") < 0.8
    assert hidden_for("bad", max_age_seconds=0.1) < 0.2
    assert hidden_for("lan") < 0.2
