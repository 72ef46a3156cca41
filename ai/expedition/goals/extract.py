"""The goals of extraction: when to bank, and when to run for the ship."""

from collections.abc import Iterator

from ai.bot import Bot
from ai.expedition.goals.goal import Goal, Offer, arrival, lasts
from ai.expedition.knowledge import ExpeditionKnowledge
from game.sim.expedition.timeline import RoundPhase
from game.tuning.files import NonNegative

_COMMITTED = 1000.0  # times the worth, once it has begun to deposit or has no time to spare
_RACING = "racing for the ship"  # a bot that has set off does not turn back for having made good time
_NEARLY = 0.8  # with this fraction of the cargo for a better rate, it holds out for the rest
_MARGIN_SECONDS = 6.0  # that a checkpoint must outlast the deposit by


class Extract(Goal, frozen=True):
    upgrade_worth: NonNegative  # the value in cargo of each unsaved upgrade

    def urgency(self, bot: Bot, expedition: ExpeditionKnowledge) -> float:
        """`(stake / nerve) ** 2`, where wounds make the stake count up to double."""
        stake = expedition.cargo + self.upgrade_worth * expedition.unsaved
        return (stake * (2.0 - bot.report.vitality) / bot.personality.nerve) ** 2


class Bank(Extract, frozen=True, tag="bank"):
    """Each checkpoint that will be open on arrival. The last chance counts double."""

    last_call_seconds: NonNegative

    def offers(self, bot: Bot) -> Iterator[Offer]:
        expedition = bot.expedition
        if expedition is None or not (expedition.cargo or expedition.unsaved):
            return
        known, terms = expedition.known_map, expedition.known_map.timeline.rules.banking
        worth = self.worth * (_COMMITTED if expedition.depositing else self.urgency(bot, expedition))
        if any(_NEARLY * step.cargo <= expedition.cargo < step.cargo for step in terms.greed):
            worth /= 2.0
        opens, closes = known.begins(RoundPhase.BANKING), known.begins(RoundPhase.ESCAPE)
        for place in known.checkpoints:
            there = arrival(bot, place)
            stay = 0.0 if expedition.depositing else terms.seconds
            if opens <= there < closes - stay and lasts(bot, place, stay + _MARGIN_SECONDS):
                closing = there + self.last_call_seconds > closes or not lasts(bot, place, self.last_call_seconds)
                yield Offer(worth * (2.0 if closing else 1.0), place, terms.radius, "banking")


class Board(Extract, frozen=True, tag="board"):
    """The ship: once it is down and the stake is high, and in any case when the bot's time to spare has run out.

    Those who come early start no fight, since a wound would hold them up too. The latecomers fight for their places.
    """

    def offers(self, bot: Bot) -> Iterator[Offer]:
        expedition = bot.expedition
        if expedition is None:
            return
        known, terms = expedition.known_map, expedition.known_map.timeline.rules.ship
        there = arrival(bot, known.ship)
        late = there + terms.seconds + bot.personality.spare_seconds > known.begins(RoundPhase.OVER)
        if late or (bot.state.startswith(_RACING) and there >= known.begins(RoundPhase.ESCAPE)):
            yield Offer(self.worth * _COMMITTED, known.ship, terms.radius, _RACING)
        elif there >= known.begins(RoundPhase.ESCAPE):
            yield Offer(self.worth * self.urgency(bot, expedition), known.ship, terms.radius, "boarding", discreet=True)
