"""Running from fights in which a rival has too much to lose."""

from ai.blackboard import Locomotion, Orders, Trigger
from ai.bot import Behaviour, Bot
from game.core.vec import tangent, unit
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import MAX_SEATS
from game.tuning.files import NonNegative, Positive, Share

_SPRINT = 2.0
_STRIDE = 16.0  # to the point that it runs for
_FRESH_SECONDS = 2.0
_PULL = 0.7  # weight of its goal, against 1 for fleeing, so it skirts the enemy and never closes in


class Evade(Behaviour, frozen=True, tag="evade"):
    """Sprints around an enemy when laden or wounded, and around any player just after landing, to spare the drop.

    It does not apply once the bot is caught or has begun to bank, nor in the escape phase.
    """

    laden: NonNegative  # times its nerve
    within: Positive
    wounded: Share = 0.0  # of its health and shield, times its caution
    caught_within: NonNegative = 0.0  # hurt by an enemy so near, it stops running
    shy_seconds: NonNegative = 0.0  # from the start of the round

    def decide(self, bot: Bot) -> Orders | None:
        expedition, report = bot.expedition, bot.report
        if expedition is None or bot.enemy is None:
            return None
        begins = expedition.known_map.begins
        shy_until = min(begins(RoundPhase.LANDING) + self.shy_seconds, begins(RoundPhase.BANKING))
        shy = bot.now < shy_until and report.target < MAX_SEATS
        wounded = report.vitality < self.wounded * bot.personality.caution
        if not (shy or wounded or expedition.cargo >= self.laden * bot.personality.nerve):
            return None
        if report.distance < self.caught_within and report.since_hurt < _FRESH_SECONDS:
            return None
        if expedition.depositing or bot.now > begins(RoundPhase.ESCAPE):
            return None
        if report.distance > self.within or report.since_update > _FRESH_SECONDS:
            return None
        up = unit(bot.position)
        way = unit(tangent(bot.about, up) * _PULL - tangent(bot.enemy, up))
        bot.state = "evading"
        return Orders(Locomotion.TRAVEL, bot.position + way * _STRIDE, Trigger.HOLD, _SPRINT, 2.0)
