"""What a host chooses."""

from dataclasses import dataclass

from game.sim.teams import GameMode


@dataclass(frozen=True)
class Settings:
    name: str = "Wonderfall"
    seed: int = 0
    max_players: int = 32
    bots: int = 0  # rival bots fill the seats up to so many players
    round_seconds: float | None = None  # None leaves it to the tuning
    practice: bool = False
    mode: GameMode = GameMode.FREE_FOR_ALL
    teams: int = 2
    pausable: bool = False  # by a person who is alone on it
    insight: bool = False  # players may see what bots think
