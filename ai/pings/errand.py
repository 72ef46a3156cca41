"""What a bot has been asked to do by a team mate's ping."""

from dataclasses import dataclass

from game.sim.pings.state import Ping


@dataclass(slots=True, eq=False)
class Errand:
    ping: Ping
    asked: float  # on the clock of `Bot.now`
    taken: bool = False  # the bot has set off
    arrived: float | None = None
    over: bool = False  # done, refused or given up
    failed: bool = False  # one of the last two
