"""The bots' side of pings: it hands out those of people, and lets bots make their own."""

from collections.abc import Sequence

from ai.bot import Bot
from ai.pings.dispatcher import PingDispatcher
from ai.pings.spotting import Spotter, SpottingHabits
from ai.think_scheduler import SENSE_TICKS
from game.sim.limits import TICK_RATE
from game.sim.world import World

_SPOTTING_TICKS = TICK_RATE // 2


class PingController:
    def __init__(self, world: World, bots: dict[int, Bot], habits: SpottingHabits | None) -> None:
        """Without `habits`, bots never ping."""
        self._world, self._dispatcher = world, PingDispatcher(world, bots)
        self._spotter = habits and Spotter(world, bots, habits)

    def think(self, rivals: Sequence[int]) -> None:
        world = self._world
        if world.tick % SENSE_TICKS or not 0 < len(rivals) < len(world.scores):  # it takes a bot and a person
            return
        self._dispatcher.think(rivals)
        if self._spotter and world.tick % _SPOTTING_TICKS == 0:
            self._spotter.think(rivals)
