"""Where a player can go from the title screen. `Solo`, `Practice` and `Hosting` need a server of their own."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from game.protocol import DEFAULT_PORT

SoloMode = Literal["ffa", "coop"]
DifficultyName = Literal["easy", "normal", "hard"]

SOLO_SEATS = 8
CREW_SEATS = 4  # in solo co-op
_PRIVATE = ["--solo", "--bind=127.0.0.1", "--port=0"]


@dataclass(frozen=True)
class Solo:
    mode: SoloMode = "ffa"
    difficulty: str = "normal"

    def flags(self) -> list[str]:
        seats = CREW_SEATS if self.mode == "coop" else SOLO_SEATS
        flags = [*_PRIVATE, f"--bots={seats}", f"--mode={self.mode}", f"--difficulty={self.difficulty}"]
        # Rivals deal most of the damage, so an easy game needs easy ones. A crew's mates are no threat.
        return [*flags, "--skill=easy"] if (self.mode, self.difficulty) == ("ffa", "easy") else flags


@dataclass(frozen=True)
class Practice:
    def flags(self) -> list[str]:
        return [*_PRIVATE, "--range"]


@dataclass(frozen=True)
class Hosting:
    name: str
    mode: str = "ffa"
    teams: int = 2
    bots: int = SOLO_SEATS
    skill: str = "mixed"
    fresh: bool = False
    port: int = DEFAULT_PORT
    bind: str | None = None  # every interface
    password: str = field(default="", repr=False)  # not a flag, which every user of the computer could list
    spectating: bool = True
    spectator_password: str = field(default="", repr=False)
    difficulty: str = "normal"

    def flags(self) -> list[str]:
        flags = [f"--name={self.name}", f"--port={self.port}", f"--mode={self.mode}"]
        flags += [f"--bots={self.bots}", f"--skill={self.skill}", f"--difficulty={self.difficulty}"]
        flags += [f"--teams={self.teams}"] if self.mode == "teams" else []
        flags += ["--fresh"] if self.fresh else []
        flags += [] if self.spectating else ["--no-spectating"]
        return flags + ([f"--bind={self.bind}"] if self.bind else [])


@dataclass(frozen=True)
class Joining:
    address: str  # as it was typed
    password: str = field(default="", repr=False)
    spectate: bool = False


@dataclass(frozen=True)
class Replaying:
    path: Path
    ends: bool = False  # exit at the end of the recording: a headless client has nobody to seek back


Destination = Solo | Practice | Hosting | Joining | Replaying
