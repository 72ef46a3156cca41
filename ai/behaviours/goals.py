"""Utility AI: choosing among the goals of ai/expedition/goals.py, and running or swinging to the best."""

from ai.blackboard import Locomotion, Orders, Trigger
from ai.bot import Behaviour, Bot
from ai.expedition.bird_hunting import HuntBirds
from ai.expedition.goals import AnyGoal, Offer
from ai.expedition.prize_goals import PrizeGoal
from ai.nav.floor import holds
from ai.nav.known_ground import KnownGround, is_sound
from ai.nav.search import surface_distance
from game.core.hashing import hash01
from game.core.kernels import Array, kernel
from game.core.vec import ZERO, Vec3, dot, flat, length, tangent, unit, vec
from game.planet.breaking.pieces import BEDROCK
from game.planet.traces import ray
from game.tuning.files import NonNegative, Positive

_SPRINT = 2.0
_RECONSIDER_SECONDS = 1.0
_PROVOKED_SECONDS = 3.0
_STICKINESS = 1.3  # hysteresis: the current offer's bonus, so that a bot does not dither between two
_SWING_DISTANCE = 26.0  # nearer goals are run to
_NEAREST, _STRAIGHT = 11.0, 0.85  # an anchor's least ground distance, and the cosine of the widest detour
_LANDINGS = (8.0, 14.0, 20.0)  # metres beyond an anchor, where a swing may end
_LOOK_AHEAD = 7.0
_HOOKING_SECONDS = 0.7
_MOOD_SECONDS = 8.0  # how often a bot rolls again for whether it swings


class PursueGoals(Behaviour, frozen=True, tag="goals"):
    """Takes the offer with the most worth for its distance. List it above `fight` for goals that come first."""

    goals: list[AnyGoal | PrizeGoal | HuntBirds]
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
            return travel_to(bot, offer.place, offer.within)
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
        for goal in self.goals:
            if goal.ceiling() * _STICKINESS <= most:
                continue
            for offer in goal.offers(bot):
                if offer.worth * _STICKINESS <= most:
                    continue
                distance = bot.shared.navigator.distance(bot.position, offer.place, bot.noticed)
                worth = offer.worth / (1.0 + distance / self.half_worth_distance)
                worth *= _STICKINESS if offer.place == bot.about else 1.0
                if worth > most and bot.shared.navigator.hazards.spare(offer.place, bot.team):
                    best, most = offer, worth
        return best


def travel_to(bot: Bot, place: Vec3, within: float) -> Orders:
    """Sprint, or swing where an anchor lies on the way."""
    distance = surface_distance(bot.position, place)
    is_direct = bot.shared.navigator.distance(bot.position, place, bot.noticed) == distance  # no pocket
    anchor = _anchor_ahead(bot, place) if distance > _SWING_DISTANCE and is_direct else None
    if anchor:
        bot.state += ", by cable"
        return Orders(Locomotion.SWING, place, Trigger.HOLD, _SPRINT, anchor=anchor)
    return Orders(Locomotion.TRAVEL, place, Trigger.HOLD, _SPRINT, min(within / 2, 1.0))


def _anchor_ahead(bot: Bot, goal: Vec3) -> Vec3 | None:
    """The anchor of the swing that is under way, or one for a new swing towards `goal`."""
    if bot.orders.move == Locomotion.SWING and (bot.now < bot.since + _HOOKING_SECONDS or bot.report.cabled):
        return bot.orders.anchor
    longer = bot.expedition.cable_reach if bot.expedition else 0.0  # whoever took that upgrade means to use it
    in_the_mood = longer > 0.0 or hash01(int(bot.now / _MOOD_SECONDS), bot.slot) < bot.personality.swinging
    if not (in_the_mood or bot.report.thwarted or _faces_harm(bot, goal)):
        return None
    reach = 0.85 * (bot.shared.tuning.movement.cable.reach + longer)
    anchor = best_anchor(bot.shared.anchors, bot.position, goal, reach, bot.shared.navigator.ground, bot.noticed)
    if anchor == ZERO or anchor == bot.orders.anchor:
        return None
    bot.since = bot.now
    return anchor


def _faces_harm(bot: Bot, goal: Vec3) -> bool:
    """Whether tea, lava or a gap lies just ahead, which any bot would rather swing over."""
    navigator, ahead = bot.shared.navigator, bot.position + tangent(goal, unit(bot.position)) * _LOOK_AHEAD
    return not navigator.is_good_at(ahead, bot.noticed)


@kernel
def best_anchor(anchors: Array, feet: Vec3, goal: Vec3, reach: float, ground: KnownGround, noticed: int) -> Vec3:
    """The visible anchor that lies most nearly on the way and has ground beyond it, or zero if there is none."""
    up, best, straightest = unit(feet), ZERO, _STRAIGHT
    onward = tangent(goal, up)
    for index in range(len(anchors)):
        anchor = vec(anchors[index])
        if dot(anchor - feet, anchor - feet) > reach * reach:
            continue
        level = flat(anchor - feet, up)
        if length(level) > _NEAREST and dot(unit(level), onward) > straightest:
            caught = ray(ground.collision, feet + up, anchor + unit(anchor - feet) * 2.0)
            usable = (
                caught.hit and length(caught.point - anchor) < 5.0 and is_sound(ground.warnings, caught.piece, noticed)
            )
            for beyond in _LANDINGS:
                usable = usable and (
                    not ground.warnings[BEDROCK].risky or holds(ground, anchor + onward * beyond, noticed)
                )
            if usable:
                best, straightest = anchor, dot(unit(level), onward)
    return best
