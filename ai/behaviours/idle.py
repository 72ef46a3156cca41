"""What NPCs do while they have nobody to fight."""

import math

from ai.blackboard import Locomotion, Orders, Trigger
from ai.bot import Behaviour, Bot
from ai.nav.search import surface_distance
from game.core.vec import ZERO, length, tangent, unit
from game.tuning.files import NonNegative, Positive

_LEG = 14.0  # of a patrol, from one post to the next
_FAR = 20.0  # from its post, a member hurries
_SPRINT = 2.0


class Pursue(Behaviour, frozen=True, tag="pursue"):
    """In a wave, makes for the squad's post, which the pacer keeps on its prey. No profile lists it."""

    sprint_beyond: NonNegative

    def decide(self, bot: Bot) -> Orders | None:
        if bot.squad is None or bot.squad.patrols:
            return None
        bot.state, prey = "pursuing", bot.squad.post
        pace = _SPRINT if math.dist(bot.position, prey) > self.sprint_beyond else 1.0
        return Orders(Locomotion.TRAVEL, prey, Trigger.HOLD, pace, 1.5)


class Patrol(Behaviour, frozen=True, tag="patrol"):
    """In a squad that patrols, walks with the others from zone to zone."""

    pace: Positive
    spread: NonNegative

    def decide(self, bot: Bot) -> Orders | None:
        squad = bot.squad
        if squad is None or not squad.patrols or not bot.shared.zone_places:
            return None
        if bot is squad.members[0] and bot.doing is self and (bot.report.arrived or bot.report.thwarted):
            if squad.destination == ZERO or surface_distance(squad.post, squad.destination) < 2.0 * _LEG:
                zones = bot.shared.live_zones() or [bot.position]
                squad.destination = zones[int(bot.luck() * len(zones))]
            up = unit(squad.post)
            squad.post = unit(squad.post + tangent(squad.destination, up) * _LEG) * length(bot.position)
        goal = bot.orders.goal
        if bot.doing is not self or bot.about != squad.post:
            bot.about, goal = squad.post, bot.somewhere_near(squad.post, self.spread)
        bot.state = "patrolling"
        hurry = math.dist(bot.position, squad.post) > _FAR
        return Orders(Locomotion.TRAVEL, goal, Trigger.HOLD, min(self.pace * (2.0 if hurry else 1.0), 1.0), 1.5)


class Guard(Behaviour, frozen=True, tag="guard"):
    """Strolls about the squad's post, and stops to look around."""

    pace: Positive
    reach: NonNegative
    pause_seconds: NonNegative

    def decide(self, bot: Bot) -> Orders | None:
        if bot.squad is None:
            return None
        goal = bot.orders.goal
        if bot.doing is not self or bot.now > bot.until:
            bot.until, goal = math.inf, bot.somewhere_near(bot.squad.post, self.reach)
        elif bot.report.arrived or bot.report.thwarted:
            bot.until = min(bot.until, bot.now + self.pause_seconds * (0.5 + bot.luck()))
        bot.state = "guarding"
        hurry = math.dist(bot.position, bot.squad.post) > _FAR
        return Orders(Locomotion.TRAVEL, goal, Trigger.HOLD, min(self.pace * (2.0 if hurry else 1.0), 1.0), 1.0)
