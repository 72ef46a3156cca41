"""The base class of utility goals, and the estimates that they share."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ai.bot import Bot
from ai.nav.search import surface_distance
from game.core.vec import Vec3
from game.tuning.files import Positive, Section

_HEADWAY = 0.8  # expected speed as a fraction of a sprint, since paths wind and climb


class Offer(NamedTuple):
    worth: float
    place: Vec3
    within: float  # the arrival radius; the bot stays while the offer stands
    state: str
    discreet: bool = False  # while it waits there, it fires only once it has been hurt


class Goal(Section, frozen=True, tag_field="kind"):
    worth: Positive

    def ceiling(self) -> float:
        """An upper bound on this goal's offers, so that it can be skipped while a better one stands."""
        return math.inf

    def offers(self, bot: Bot) -> Iterator[Offer]:
        raise NotImplementedError


def arrival(bot: Bot, place: Vec3) -> float:
    """When the bot would be there, if it set off now."""
    return bot.now + surface_distance(bot.position, place) / (_HEADWAY * bot.shared.tuning.movement.run.sprint_speed)


def daring(bot: Bot) -> float:
    """Its willingness to go where fights are: 1 when unhurt and empty, and halved by cargo equal to its nerve."""
    return bot.report.vitality / (1.0 + (bot.expedition.cargo / bot.personality.nerve) ** 2 if bot.expedition else 1.0)


def lasts(bot: Bot, place: Vec3, stay_seconds: float) -> bool:
    """Whether the ground there holds for long enough to go and stay a while."""
    if bot.expedition is None or bot.now + _longest_trip(bot) + stay_seconds < bot.expedition.known_map.collapse:
        return True
    return bot.expedition.known_map.holds(place, arrival(bot, place) + stay_seconds)


def _longest_trip(bot: Bot) -> float:
    return math.pi * math.hypot(*bot.position) / (_HEADWAY * bot.shared.tuning.movement.run.sprint_speed)
