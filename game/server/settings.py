"""What a host chooses."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    name: str = "Wonderfall"
    seed: int = 0
    max_players: int = 32
    bots: int = 0  # rival bots fill the seats up to so many players
    round_seconds: float | None = None  # None leaves it to the tuning
    practice: bool = False
