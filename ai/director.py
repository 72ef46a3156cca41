"""The server's `Controller`: decides who is on the planet besides people, and has each of them think."""

from collections.abc import Sequence

from ai.dummies import Dummy, load_routines
from ai.rivals import THINK_TICKS, think_rival
from game.sim.world import World

_NAMES = ("Hatter", "Dormouse", "Dodo", "Duchess", "Gryphon", "Knave", "Walrus", "Cheshire")


class Director:
    def __init__(self) -> None:
        self.dummies: list[Dummy] = []

    def begin(self, world: World) -> None:
        routines = load_routines() if world.planet.recipe.practice else []
        self.dummies = [Dummy(world, number, routine) for number, routine in enumerate(routines)]

    def think(self, world: World, bots: Sequence[int]) -> None:
        for dummy in self.dummies:
            dummy.think(world.tick)
        for slot in bots:
            if (world.tick + slot) % THINK_TICKS == 0:
                think_rival(world, slot)

    def bot_name(self, slot: int) -> str:
        return _NAMES[slot % len(_NAMES)]
