"""A round among rival bots: the server's own round, step and director, without the network."""

from ai.director import AiDirector
from game.server.expedition.saves import Saves
from game.server.players.seats import Seats
from game.server.round import Round, new_world
from game.server.settings import ServerSettings
from game.sim.events import discard_oldest, logged
from game.sim.step import step
from tests.support.scenes import TUNING
from tests.support.stepper import RULES


class BotRound:
    def __init__(self, spec, bots=8, npcs=1.0, rules=RULES, seconds=None):
        """The bots have normal skill, and play free-for-all."""
        self._round = Round(
            0, new_world(spec, TUNING), 0, ServerSettings(round_seconds=seconds), TUNING, rules, Saves()
        )
        self.world, self.expedition = self._round.world, self._round.world.expedition
        self.director, self.slots, seats = AiDirector(npcs, "normal"), list(range(bots)), Seats(bots)
        self.director.begin(self.world)
        for slot in self.slots:
            self._round.enter(seats.add(slot, self.director.bot_name(slot), slot + 1, None))
        self.step()

    @property
    def bots(self):
        return self.director.bot_manager.bots

    def step(self):
        """Returns the tick's events, which last until the next."""
        read = int(self.world.events.count)
        self.director.think(self.world, self.slots)
        discard_oldest(self.world.events, read)
        self._round.input_queue.collect()
        step(self.world)
        return logged(self.world.events)
