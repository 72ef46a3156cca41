"""Keeping out of fights that a rival has too much to lose by."""

from ai.agent import Footwork, Orders, Trigger
from ai.bot import Behaviour, Bot
from game.core.vec import tangent, unit
from game.sim.expedition.timeline import Chapter
from game.tuning.files import NonNegative, Positive

_SPRINT = 2.0
_STRIDE = 16.0  # to the point that it runs for
_FRESH_SECONDS = 2.0
_PULL = 0.7  # of its errand, against the 1 that drives it from the enemy: so it goes round, and never nearer


class Evade(Behaviour, frozen=True, tag="evade"):
    """Laden, sprints round an enemy. Not once it has begun to bank, nor when all must go to the ship."""

    laden: NonNegative  # times its nerve
    within: Positive

    def decide(self, bot: Bot) -> Orders | None:
        venture, report = bot.venture, bot.report
        if venture is None or bot.enemy is None or venture.cargo < self.laden * bot.habits.nerve:
            return None
        if venture.depositing or bot.now > venture.chart.begins(Chapter.ESCAPE):
            return None
        if report.distance > self.within or report.since_news > _FRESH_SECONDS:
            return None
        up = unit(bot.position)
        way = unit(tangent(bot.about, up) * _PULL - tangent(bot.enemy, up))
        bot.state = "evading"
        return Orders(Footwork.TRAVEL, bot.position + way * _STRIDE, Trigger.HOLD, _SPRINT, 2.0)
