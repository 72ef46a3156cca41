from game.client.prediction.command_builder import CommandBuilder
from game.client.prediction.controls import Control, Controls
from game.sim.command import Button


def test_a_sprint_carried_onto_the_cable_does_not_reel_until_pressed_again():
    builder, sent = CommandBuilder(weapons=1), []
    for held, cabled in (True, False), (True, True), (False, True), (True, True), (True, False):
        builder.apply(Controls(held={Control.SPRINT} if held else set()), cabled)
        sent.append(builder.command.buttons == Button.SPRINT)
    assert sent == [True, False, False, True, True]
