"""The goals of capturing zones and of roaming."""

from collections.abc import Iterator

from ai.bot import Bot
from ai.expedition.goals.goal import Goal, Offer, daring, lasts
from game.core.hashing import combine
from game.core.vec import vec
from game.tuning.files import Positive

_TRIES = 8  # to find a place that will not collapse
_ROAM_RADIUS = 12.0


class Capture(Goal, frozen=True, tag="capture"):
    """Each live zone that is not the bot's. Every bot has its own favourites."""

    def offers(self, bot: Bot) -> Iterator[Offer]:
        zones, capture = bot.shared.zones, bot.shared.tuning.match.capture
        for number, (owner, dormant) in enumerate(zip(zones["owner"].tolist(), zones["dormant"].tolist(), strict=True)):
            place = bot.shared.zone_places[number]
            if owner != bot.team and not dormant and lasts(bot, place, 1.5 * capture.seconds_alone):
                liking = 0.8 + 0.1 * ((bot.slot + 2 * number) % 5)
                yield Offer(self.worth * liking * daring(bot), place, capture.radius, "capturing")


class Roam(Goal, frozen=True, tag="roam"):
    """Another place now and then. When little ground is left, the ship's site."""

    seconds: Positive

    def ceiling(self) -> float:
        return self.worth

    def offers(self, bot: Bot) -> Iterator[Offer]:
        spawns, seed = bot.shared.planet.spawns["position"], combine(int(bot.now / self.seconds), bot.slot)
        for attempt in range(_TRIES):
            place = vec(spawns[combine(seed, attempt) % len(spawns)])
            if lasts(bot, place, self.seconds):
                yield Offer(self.worth, place, _ROAM_RADIUS, "roaming")
                return
        if bot.expedition:
            yield Offer(self.worth, bot.expedition.known_map.ship, _ROAM_RADIUS, "roaming")
