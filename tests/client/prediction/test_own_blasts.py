"""The player's own blast, through a server and a link."""

import pytest

from game.client.prediction.controls import Control, Controls
from game.core.vec import length, unit, vec
from game.server.ai_interface import NullAi
from game.sim.events import EventFlag, EventKind
from game.tuning.weapons import WeaponModel
from tests.support.scenes import TUNING
from tests.support.stepper import Match

TEAPOT = [weapon.model for weapon in TUNING.weapons.weapons].index(WeaponModel.TEAPOT)


def blast_jump(link, predicted=True, **controls):
    """The height that the server gives, the corrections, and the blasts that the player is shown."""
    match = Match(controller=NullAi(), biome="meadow")
    player, zone = match.join(link=link, fps=30.0), match.world.planet.zones[0]
    ground = vec(zone.position) + vec(zone.heading) * 2.0
    match.place(player, ground + unit(ground) * 0.3, ground + vec(zone.heading))
    match.run(0.8)
    player.controls = Controls(turn_up=-3.0, weapon=TEAPOT)
    match.run(0.8)
    prediction, heights = player.client.play.prediction, []
    if not predicted:
        prediction.shove = lambda _: None
    before, player.controls = prediction.corrections, Controls(**controls)
    match.watch = lambda _: heights.append(length(vec(player.character.position)))
    match.run(1.2)
    blasts = [event for event in player.events if event.kind == EventKind.BLAST]
    return max(heights) - heights[0], prediction.corrections - before, blasts


@pytest.mark.parametrize(
    ("link", "controls", "least"),
    [
        ("lan", {"pressed": {Control.FIRE}}, 3.5),
        ("average", {"pressed": {Control.FIRE, Control.JUMP}, "forward": 1.0}, 6.0),
    ],
)
def test_a_teapot_underfoot_is_a_jump_with_no_correction_and_is_shown_at_once(link, controls, least):
    height, corrections, (blast,) = blast_jump(link, **controls)
    assert height > least
    assert corrections == 0
    assert blast.flags & EventFlag.PREDICTED


def test_without_the_prediction_it_would_be_corrected():
    assert blast_jump("lan", predicted=False, pressed={Control.FIRE})[1] > 0
