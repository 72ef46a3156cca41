"""The behaviour that follows a team mate's ping: to the place, against the enemy, or for the loot."""

import math

from ai.behaviours.fighting import Fight
from ai.behaviours.goals import travel_to
from ai.blackboard import Locomotion, Orders, Trigger
from ai.bot import Behaviour, Bot
from ai.expedition.goals import arrival, lasts
from ai.nav.search import surface_distance
from ai.pings.errand import Errand
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import BOSS, NOBODY
from game.sim.pings.state import PingKind
from game.tuning.files import NonNegative, Positive, Share

_DUEL = Fight(pace=1.0, charge_pace=2.0)
_STATES = {PingKind.PLACE: "going to a ping", PingKind.ENEMY: "after a pinged enemy", PingKind.LOOT: "fetching loot"}
_RADII = {PingKind.PLACE: 4.0, PingKind.ENEMY: 4.0, PingKind.LOOT: 1.0}
_PATIENCE = 10  # decisions in a row at the end of a path that falls short
_PROVOKED_SECONDS = 2.0
_SEARCH_SECONDS = 3.0
_THE_ENEMY = 12.0  # any enemy so near to a ping that names none is the one that was meant


class FollowPing(Behaviour, frozen=True, tag="follow_ping"):
    """It refuses when badly hurt, while it deposits, for loot out of reach, and if the trip would cost it the ship."""

    below: Share
    stay_seconds: NonNegative
    seconds: Positive

    def decide(self, bot: Bot) -> Orders | None:
        errand = bot.errand
        if errand is None or errand.over or bot.now < errand.asked:
            return None
        ping = errand.ping
        stay = {PingKind.PLACE: self.stay_seconds, PingKind.ENEMY: _SEARCH_SECONDS, PingKind.LOOT: 0.0}[ping.kind]
        is_stuck = errand.taken and errand.arrived is None and bot.doing is self and bot.stalled > _PATIENCE
        if ping.settled or is_stuck or bot.now > errand.asked + self.seconds or not self._can_go(bot, errand):
            errand.over, errand.failed = True, errand.arrived is None and not ping.settled
            return None
        errand.taken, bot.state, radius = True, _STATES[ping.kind], _RADII[ping.kind]
        quarry = ping.target.slot if ping.target else NOBODY
        has_found = ping.kind == PingKind.ENEMY and _has_found(bot, errand)
        if has_found and bot.report.target == BOSS:  # it has behaviours of its own for that fight
            errand.over = True
            return None
        if has_found and (orders := _DUEL.decide(bot)):
            errand.arrived = None
            return orders._replace(quarry=quarry)
        # A place may be on top of a prop, and is held from beneath it. Loot must be reached.
        is_there = (math.dist if ping.kind == PingKind.LOOT else surface_distance)(bot.position, ping.place) <= radius
        if is_there and errand.arrived is None:
            errand.arrived = bot.now
        if errand.arrived is not None and bot.now >= errand.arrived + stay:
            errand.over = True
            return None
        if is_there:
            strolls = bot.doing is self and not bot.report.arrived and bot.orders.goal != ping.place
            goal = bot.orders.goal if strolls else bot.somewhere_near(ping.place, 0.6 * radius)
            return Orders(Locomotion.TRAVEL, goal, Trigger.SIGHTED, 0.6, quarry=quarry)
        if bot.report.in_sight and bot.report.since_threatened < _PROVOKED_SECONDS:  # it returns fire as it goes
            return Orders(Locomotion.TRAVEL, ping.place, Trigger.SIGHTED, 1.0, radius / 2, quarry=quarry)
        return travel_to(bot, ping.place, radius)._replace(quarry=quarry)

    def _can_go(self, bot: Bot, errand: Errand) -> bool:
        expedition, place = bot.expedition, errand.ping.place
        if bot.report.vitality < self.below or not bot.shared.navigator.hazards.spare(place, bot.team):
            return False
        if expedition is None:
            return True
        known, speed = expedition.known_map, bot.shared.tuning.movement.run.speed
        aboard = arrival(bot, place) + surface_distance(place, known.ship) / speed + known.timeline.rules.ship.seconds
        has_time = aboard + bot.personality.spare_seconds < known.begins[RoundPhase.OVER]
        is_homeward = surface_distance(place, known.ship) < known.timeline.rules.ship.radius
        if not errand.taken:
            is_loot = errand.ping.kind == PingKind.LOOT
            if expedition.depositing or (is_loot and not bot.shared.navigator.can_reach(known.ship, place)):
                return False
        return (has_time or is_homeward) and lasts(bot, place, self.stay_seconds)


def _has_found(bot: Bot, errand: Errand) -> bool:
    ping = errand.ping
    if bot.enemy is None:
        return False
    return (
        bot.report.target == ping.target.slot if ping.target else surface_distance(bot.enemy, ping.place) < _THE_ENEMY
    )
