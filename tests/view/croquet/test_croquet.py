"""A ball warns by sight and by sound before it lands, and only those whom it can hurt."""

import pytest

from game.client.frame import Tracer
from game.core.vec import cross
from game.sim.combat.orbit import landing_seconds, overhead
from game.view.croquet.hud import warn_of_ball
from game.view.hud.notices.board import Notices
from tests.support.drills.hitreg_cast import CROQUET
from tests.support.scenes import PACKED_TUNING, TUNING
from tests.support.tables import rows
from tests.view.audio.test_cues import Listener
from tests.view.effects.test_effects import Studio

BALL = TUNING.weapons.weapons.index(CROQUET)


def launch(studio, lands_in, aside=0.0, owner=9, team=7):
    """Its lane runs ahead, `aside` metres to the right of the player."""
    muzzle, axis, age = (
        studio.at(aside, 0, 1.4),
        cross(studio.up, studio.forward),
        landing_seconds(CROQUET.bullet) - lands_in,
    )
    place = overhead(muzzle, axis, PACKED_TUNING.weapons.weapons[BALL].bullet, age)
    ball = {"position": place, "velocity": studio.forward, "age": age, "lifetime": 9.0, "model": CROQUET.model}
    ball |= {"orbits": True, "muzzle": muzzle, "axis": axis, "owner": owner, "team": team, "weapon": BALL}
    studio.scene.tracers = rows(Tracer, ball)


def warning_in(scene):
    notices = Notices()
    warn_of_ball(notices, scene)
    return notices.choose(0.0)


def test_hoops_rise_in_the_lane_and_only_its_owner_sees_it_before(context):
    studio = Studio(context)
    launch(studio, 3.0)
    assert not studio.changes(0.0).any()
    launch(studio, 3.0, owner=studio.scene.slot)
    chalk = studio.changes(0.1).sum()
    launch(studio, 1.0)
    hoops = studio.changes(0.2).sum()
    assert 30 < chalk < hoops / 3
    launch(studio, -1.25)
    assert studio.changes(0.3).sum() < hoops / 3, "it has knocked them away"
    launch(studio, 1.0)
    assert studio.changes(9.0).sum() == pytest.approx(hoops, rel=0.1), "and a replay can go back"


@pytest.mark.parametrize(
    ("lands_in", "aside", "is_mate", "is_told", "is_heard"),
    [(1.5, 0.0, False, True, True), (3.0, 0.0, False, False, False), (1.5, 5.0, False, False, True),
     (1.5, 45.0, False, False, False), (1.5, 0.0, True, False, False)],
)  # fmt: skip
def test_who_is_warned(lands_in, aside, is_mate, is_told, is_heard):
    listener = Listener()
    launch(listener, lands_in, aside, team=listener.scene.players[listener.scene.slot].team if is_mate else 7)
    assert bool(warning_in(listener.scene)) == is_told
    assert ("croquet_warning" in listener.hears()) == is_heard
