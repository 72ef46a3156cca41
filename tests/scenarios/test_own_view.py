"""What a player's own camera shows: the ground ahead after a drop, and the server ghost only when there is lag."""

import math

import pytest
from msgspec.structs import replace

from game.client.prediction.controls import Control
from game.core.vec import dot
from game.server.ai_interface import NullAi
from tests.support.stepper import GROUNDED, Match

LOW_DROP = replace(GROUNDED, expedition=replace(GROUNDED.expedition, drop_height=25.0))


@pytest.mark.parametrize(("held", "degrees"), [(set(), -10), ({Control.AIM}, -50)])
def test_the_drop_shows_no_ghost_on_a_good_link_and_ends_looking_ahead_unless_the_player_aims(held, degrees):
    match = Match(controller=NullAi(), rules=LOW_DROP)
    player, opacities = match.join(fps=30.0, settle=0.0), []
    player.watch, player.controls.held = lambda _: opacities.append(player.scene.ghost_opacity), held

    def pitch():
        return math.degrees(math.asin(dot(player.scene.viewpoint.forward, player.scene.viewpoint.up)))

    assert player.scene.expedition.dropping
    assert pitch() == pytest.approx(-50, abs=1)
    match.run_until(lambda: not player.scene.expedition.dropping, 10.0)
    match.run(1.0)
    assert pitch() == pytest.approx(degrees, abs=1)
    assert max(opacities) == 0.0


@pytest.mark.parametrize(("link", "fps", "shows"), [("lan", 10.0, False), ("average", 30.0, True), ("bad", 30.0, True)])
def test_the_ghost_shows_by_itself_for_lag_and_not_for_slow_frames_and_its_key_overrules_that(link, fps, shows):
    match = Match(controller=NullAi(), practice=True)
    player = match.join(link=link, fps=fps, settle=2.0)
    player.controls.forward, player.controls.held = 1.0, {Control.SPRINT}
    match.run(0.6)
    assert (player.scene.ghost_opacity > 0.5) == shows
    player.controls.pressed.add(Control.TOGGLE_GHOST)
    match.run(0.2)
    assert len(player.scene.ghost) == (not shows)
