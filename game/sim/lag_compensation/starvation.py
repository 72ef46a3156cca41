"""What stands in for a command that did not reach the server in time. A client predicts the same after a hitch."""

from game.core.kernels import inline
from game.sim.command import MAX_CONFIRMED_AGE, MAX_PLANET_AGE, Command
from game.sim.lag_compensation.client_view import SUBTICKS

HOLD_TICKS = 6
"""The last command is repeated for this many ticks. Then the character stands still."""


@inline
def repeat_command(command: Command, starved: int) -> None:
    """Make the last tick's command serve for the next, which is the `starved`th in a row without one.

    It keeps its client view, since its aim belongs to that frame.
    """
    command.view_age += SUBTICKS
    command.newest_age += 1
    command.confirmed_age = min(command.confirmed_age + 1, MAX_CONFIRMED_AGE)
    command.planet_age = min(command.planet_age + 1, MAX_PLANET_AGE)
    if starved > HOLD_TICKS:
        command.forward = command.right = command.buttons = 0
