"""The occlusion cache must give the exact test's answers, and spare most of its work."""

import numpy as np

from ai.director import AiDirector
from game.core.kernels import kernel, new_row
from game.core.vec import unit, vec
from game.server.replication.occlusion import OcclusionCache, follow_eyes, is_stale, keep_around
from game.server.replication.visibility import Extent, Eyes, can_perceive, presence_in
from game.sim.limits import MAX_CHARACTERS
from tests.support.stepper import Match


def test_a_fat_extent_always_holds_the_exact_one_and_is_seldom_fitted_again():
    rng, fat, exact, fittings = np.random.default_rng(0), new_row(Extent), new_row(Extent), 0
    exact.place[:] = 0.0, 0.0, 150.0
    for step in range(600):
        exact.place[:] = -exact.place if step % 200 == 0 else exact.place + rng.normal((0.1, 0.0, 0.0), 0.1)
        is_dropping = step % 150 < 10
        exact.reach, exact.spread = rng.uniform(35.0, 36.0), 0.2 if step % 90 == 0 else 0.02
        exact.top = np.linalg.norm(exact.place) + (22.0 if is_dropping else 3.0)
        fittings += keep_around(fat, exact)
        assert np.linalg.norm(exact.place - fat.place) + exact.reach <= fat.reach
        assert np.arccos(min(np.dot(unit(vec(exact.place)), unit(vec(fat.place))), 1.0)) + exact.spread <= fat.spread
        assert exact.top <= fat.top < exact.top + 10.0
    assert 10 < fittings < 60


def test_a_verdict_lapses_when_the_thing_the_eyes_or_the_ground_change():
    cache, eyes = new_row(OcclusionCache), new_row(Eyes, count=1)
    eyes.rows[0] = new_row(Extent, place=(0.0, 0.0, 150.0), reach=5.0, spread=0.03, top=155.0)

    def lapses(tick, opened=0, changed=0):
        follow_eyes(cache, eyes, opened, tick)
        return is_stale(tick - 1, cache, changed)

    assert (lapses(1), lapses(2), lapses(3, changed=3)) == (True, False, True)
    for tick, (field, value) in enumerate((("see_all", True), ("see_all", False), ("count", 2), ("count", 1)), 4):
        eyes[field] = value
        assert lapses(tick)
    eyes.rows[0].place[0] += 1.0
    assert not lapses(8)
    eyes.rows[0].place[0] += 20.0
    assert (lapses(9), lapses(10, opened=1), lapses(11, opened=1)) == (True, True, False)


@kernel
def _perceivable(found, locations, eyes, horizon):
    for slot in range(len(found)):
        found[slot] = locations[slot].present and can_perceive(eyes, presence_in(locations[slot].exact), horizon)


def test_nobody_who_is_skipped_could_be_perceived():
    match = Match(controller=AiDirector(), bots=12)
    slot = match.join(fps=10, settle=0.1).slot
    sender, found, skipped = match.server.round.snapshot_sender, np.zeros(MAX_CHARACTERS, np.bool_), []
    viewer, tables = sender.channels[slot].viewers.viewers[slot], sender._tables

    def compare(_):
        if viewer.last_sent == match.world.tick:
            _perceivable(found, tables.locations, viewer.eyes, tables.senses.horizon)
            is_skipped = (viewer.occlusion.characters > 0) & tables.locations["present"]
            assert not (found & is_skipped).any()
            skipped.append(is_skipped.sum() / tables.locations["present"].sum())

    match.watch = compare
    for site in match.world.planet.spawns[:4]:
        match.place(match.players[0], site.position, site.position + site.heading)
        match.run(1.0)
    assert np.mean(skipped) > 0.5
