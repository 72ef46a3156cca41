"""What one round is played by. The host may change the rules meanwhile, and a later round then has other terms."""

from typing import NamedTuple

from game.server.expedition.saves import Saves
from game.server.settings import ServerSettings
from game.tuning.expedition import Rules
from game.tuning.tuning import Tuning


class Terms(NamedTuple):
    settings: ServerSettings
    tuning: Tuning
    rules: Rules
    saves: Saves

    def plays_like(self, other: "Terms") -> bool:
        """The saves are left out: no client is told of them, and the party rule has new ones for each expedition."""
        return (self.settings, self.tuning, self.rules) == (other.settings, other.tuning, other.rules)
