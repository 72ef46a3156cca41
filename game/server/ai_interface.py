"""What the server needs of an AI. The entry script passes one in, so the server never imports it."""

from collections.abc import Sequence
from typing import Protocol

from game.sim.ai_debug import AiDebugState
from game.sim.world import World


class AiController(Protocol):
    def configure(self, npcs: float, skill: str) -> None:
        """The scale of creatures, waves and birds, and the skill of rivals, from the next `begin` on."""

    def prepare(self, world: World) -> None:
        """The slow part of `begin`, for a world that may be next. It runs on another thread than `think`."""

    def begin(self, world: World) -> None:
        """A new planet. Add the characters that take no seat."""

    def think(self, world: World, bots: Sequence[int]) -> None:
        """Fill in the commands of those characters and of the seats in `bots`. The last step's events are readable."""

    def inspect(self, world: World, slot: int) -> AiDebugState | None:
        """What the bot in `slot` senses and intends, if one is there."""

    def bot_name(self, slot: int) -> str: ...


class NullAi:
    """An AI that adds no characters, and whose bots stand still."""

    def configure(self, npcs: float, skill: str) -> None: ...

    def prepare(self, world: World) -> None: ...

    def begin(self, world: World) -> None: ...

    def think(self, world: World, bots: Sequence[int]) -> None: ...

    def inspect(self, world: World, slot: int) -> AiDebugState | None:
        return None

    def bot_name(self, slot: int) -> str:
        return "Statue"
