"""Coming by cargo."""

from collections.abc import Iterator

from ai.bot import Bot
from ai.expedition.goals.goal import Goal, Offer, daring, lasts
from game.core.hashing import combine, hash01
from game.tuning.files import Positive

_GRASP = 1.0
_QUARRY_NEAR = 6.0
_HUNT_SECONDS = 10.0


class Gather(Goal, frozen=True, tag="gather"):
    """The best crystal or dropped cargo that the bot has seen. `worth` is for each unit of its value."""

    def offers(self, bot: Bot) -> Iterator[Offer]:
        if bot.expedition and (find := bot.expedition.find):
            yield Offer(self.worth * find.value, find.place, _GRASP, "gathering")


class Hunt(Goal, frozen=True, tag="hunt"):
    """Those whom their cargo shows on the map, while the bot is in the mood. `worth` is for each unit of the cargo."""

    mood_seconds: Positive

    def offers(self, bot: Bot) -> Iterator[Offer]:
        if bot.expedition is None or not bot.expedition.chart.marked:
            return
        if (
            hash01(combine(int(bot.now / self.mood_seconds), bot.shared.planet.spec.seed), bot.slot)
            < bot.personality.hunting
        ):
            for team, cargo, place in bot.expedition.chart.marked:
                if team != bot.team and lasts(bot, place, _HUNT_SECONDS):
                    yield Offer(self.worth * cargo * daring(bot), place, _QUARRY_NEAR, "hunting")
