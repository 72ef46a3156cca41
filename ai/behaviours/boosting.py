"""What a droid does with its booster. Crossing gaps needs no behaviour: its paths take boost links."""

import math

from ai.blackboard import Locomotion, Orders
from ai.bot import Behaviour, Bot
from ai.nav.tactical_query import Purpose
from game.tuning.files import NonNegative, Positive

_LONGEST_FLIGHT = 5.0  # seconds, with its wind-up and landing
_RETRY_SECONDS = 1.0


class _Flight(Behaviour, frozen=True):
    reach: Positive
    again_seconds: NonNegative

    def _take_off(self, bot: Bot, purpose: Purpose) -> bool:
        report, booster = bot.report, bot.shared.tuning.species.rows[bot.archetype].booster
        if not bot.is_ready(self) or not report.grounded or report.exposed or report.fuel < booster.least_fuel_seconds:
            return False
        found = bot.claim(purpose, bot.weapon_profile.ideal, self.reach) is not None
        bot.rest(self, self.again_seconds if found else _RETRY_SECONDS)
        return found

    @staticmethod
    def _has_landed(bot: Bot) -> bool:
        return (bot.report.grounded and bot.now > bot.since + 0.5) or bot.now > bot.since + _LONGEST_FLIGHT


class Dodge(_Flight, frozen=True, tag="dodge"):
    """Shot at, boosts to somewhere else at its weapon's range."""

    def decide(self, bot: Bot) -> Orders | None:
        if bot.doing is self:
            return None if self._has_landed(bot) else bot.orders
        if bot.enemy is None or bot.report.since_threatened > 0.8 or not self._take_off(bot, Purpose.DODGE):
            return None
        assert bot.spot
        bot.state = "dodging"
        return Orders(Locomotion.FLY, bot.spot.position)


class Perch(_Flight, frozen=True, tag="perch"):
    """Boosts to high ground with a view, and fires from there while the view lasts."""

    stay_seconds: Positive

    def decide(self, bot: Bot) -> Orders | None:
        report = bot.report
        if bot.doing is self and bot.spot:
            if bot.orders.move == Locomotion.FLY and not self._has_landed(bot):
                return bot.orders
            useful = bot.enemy and report.since_update < 1.5 and report.distance < bot.weapon_profile.most
            displaced = math.dist(bot.position, bot.spot.position) > 1.5
            if not useful or displaced or bot.now > bot.since + self.stay_seconds:
                return None
            bot.state = "holding high ground"
            return Orders(Locomotion.STAND)
        if not report.in_sight or report.distance > bot.weapon_profile.most or not self._take_off(bot, Purpose.PERCH):
            return None
        assert bot.spot
        bot.state = "boosting to high ground"
        return Orders(Locomotion.FLY, bot.spot.position)
