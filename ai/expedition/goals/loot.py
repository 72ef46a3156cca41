"""The goals that gain cargo: gathering crystals, and hunting carriers."""

from collections.abc import Iterator

from ai.bot import Bot
from ai.expedition.goals.goal import Goal, Offer, daring, lasts
from game.core.hashing import combine, hash01
from game.tuning.files import Positive

_GATHER_RADIUS = 1.0
_HUNT_RADIUS = 6.0
_HUNT_SECONDS = 10.0


class Gather(Goal, frozen=True, tag="gather"):
    """The best crystal or dropped cargo that the bot has seen. `worth` is for each unit of its value."""

    def offers(self, bot: Bot) -> Iterator[Offer]:
        if bot.expedition and (find := bot.expedition.find):
            yield Offer(self.worth * find.value, find.place, _GATHER_RADIUS, "gathering")


class Hunt(Goal, frozen=True, tag="hunt"):
    """Carriers who are marked on the map, while the bot is in the mood. `worth` is for each unit of cargo."""

    mood_seconds: Positive

    def offers(self, bot: Bot) -> Iterator[Offer]:
        if bot.expedition is None or not bot.expedition.known_map.marked:
            return
        mood = hash01(combine(int(bot.now / self.mood_seconds), bot.shared.planet.spec.seed), bot.slot)
        if mood < bot.personality.hunting:
            for team, cargo, place in bot.expedition.known_map.marked:
                if team != bot.team and lasts(bot, place, _HUNT_SECONDS):
                    yield Offer(self.worth * cargo * daring(bot), place, _HUNT_RADIUS, "hunting")
