"""Utility AI: choosing among the goals of ai/expedition/goals/, and travelling to the best."""

from ai.behaviours.swinging import anchor_ahead
from ai.blackboard import Locomotion, Orders, Trigger
from ai.bot import Behaviour, Bot
from ai.expedition.goals.capture import Capture, Roam
from ai.expedition.goals.extract import Bank, Board
from ai.expedition.goals.goal import Offer
from ai.expedition.goals.loot import Gather, Hunt
from ai.nav.search import surface_distance
from game.tuning.files import NonNegative, Positive

_SPRINT = 2.0
_RECONSIDER_SECONDS = 1.0
_PROVOKED_SECONDS = 3.0
_STICKINESS = 1.3  # hysteresis: the current offer's bonus, so that a bot does not dither between two
_SWING_DISTANCE = 26.0  # nearer goals are run to

AnyGoal = Bank | Board | Capture | Gather | Hunt | Roam


class PursueGoals(Behaviour, frozen=True, tag="errands"):
    """Takes the offer with the most worth for its distance. List it above `fight` for goals that come first."""

    errands: list[AnyGoal]  # the goals, under their key in the profile
    half_worth_distance: Positive
    fire_within: NonNegative  # while it waits at a goal, it only returns fire at enemies beyond this
    least_worth: NonNegative = 0.0

    def decide(self, bot: Bot) -> Orders | None:
        if not bot.is_ready(self):
            return None
        offer = self._best_offer(bot)
        if offer is None:
            bot.rest(self, _RECONSIDER_SECONDS)
            return None
        distance = surface_distance(bot.position, offer.place)
        changed = bot.doing is not self or offer.place != bot.about
        bot.about, bot.state = offer.place, offer.state
        if distance > 0.7 * offer.within + 0.5:
            anchor = anchor_ahead(bot, offer.place) if distance > _SWING_DISTANCE else None
            if anchor:
                bot.state += ", by cable"
                return Orders(Locomotion.SWING, offer.place, Trigger.HOLD, _SPRINT, anchor=anchor)
            return Orders(Locomotion.TRAVEL, offer.place, Trigger.HOLD, _SPRINT, min(offer.within / 2, 1.0))
        # It keeps moving while it waits, and so sees who is coming.
        rounds = not changed and not bot.report.arrived and bot.orders.goal != offer.place
        goal = bot.orders.goal if rounds else bot.somewhere_near(offer.place, 0.6 * offer.within)
        if offer.discreet:
            provoked = bot.report.since_hurt < _PROVOKED_SECONDS
        else:
            provoked = bot.report.distance < self.fire_within or bot.report.since_threatened < _PROVOKED_SECONDS
        trigger = Trigger.SIGHTED if provoked else Trigger.WATCH
        return Orders(Locomotion.TRAVEL, goal, trigger, 0.6, min(offer.within / 4, 1.0))

    def _best_offer(self, bot: Bot) -> Offer | None:
        best, most = None, self.least_worth
        for goal in self.errands:
            if goal.ceiling() * _STICKINESS <= most:
                continue
            for offer in goal.offers(bot):
                if offer.worth * _STICKINESS <= most:
                    continue
                worth = offer.worth / (1.0 + surface_distance(bot.position, offer.place) / self.half_worth_distance)
                worth *= _STICKINESS if offer.place == bot.about else 1.0
                if worth > most and bot.shared.navigator.hazards.spare(offer.place, bot.team):
                    best, most = offer, worth
        return best
