"""What guards do when someone comes to take their zone."""

import math

from ai.blackboard import Locomotion, Orders, Trigger
from ai.bot import Behaviour, Bot
from game.tuning.files import Positive

_INSIDE = 0.7  # of the zone's radius: a guard that keeps within this is not jostled out of the ring
_SPRINT = 2.0
_RESTLESS_SECONDS = 2.5


class HoldZone(Behaviour, frozen=True, tag="hold_zone"):
    """While its squad's zone is contested or being taken, fights from inside the ring, where it stops the capture."""

    pace: Positive

    def decide(self, bot: Bot) -> Orders | None:
        squad, shared = bot.squad, bot.shared
        if squad is None or squad.patrols or squad.post not in shared.zone_places:
            return None
        zone, radius = shared.zones[shared.zone_places.index(squad.post)], shared.tuning.match.capture.radius
        if not (zone.contested or zone.progress):
            return None
        is_inside = math.dist(bot.position, squad.post) < radius
        if is_inside and bot.weapon_profile.melee and bot.enemy and math.dist(bot.enemy, squad.post) < radius:
            return None  # a blade must close in, and that keeps it in the ring
        goal = bot.orders.goal
        if bot.doing is not self or bot.now > bot.until:
            bot.until, goal = bot.now + _RESTLESS_SECONDS, bot.somewhere_near(squad.post, _INSIDE * radius)
        bot.state = "holding the zone"
        if is_inside:
            return Orders(Locomotion.TRAVEL, goal, Trigger.SIGHTED, self.pace, 1.0)
        return Orders(Locomotion.TRAVEL, goal, Trigger.HOLD, _SPRINT, 1.0)
