"""Cover, flanking, and leaving a fight."""

import math

from ai.blackboard import Locomotion, Orders, Trigger
from ai.bot import Behaviour, Bot
from ai.expedition.knowledge import ExpeditionKnowledge
from ai.nav.floor import is_good
from ai.nav.known_ground import KnownGround
from ai.nav.tactical_query import Purpose
from game.core.kernels import kernel
from game.core.vec import ZERO, Vec3, tangent, turned, unit
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import MAX_SEATS
from game.sim.net_state import Signal
from game.sim.rules.zones import is_in_zone
from game.tuning.files import NonNegative, Positive, Share
from game.tuning.tuning import Tuning

_MOVED = 2.5  # an enemy that has gone so far may have a new angle
_RETRY_SECONDS = 1.0
_NEAREST_FLANK = 8.0
_SPRINT = 2.0
_VEERS = 0.0, 0.6, -0.6, 1.2, -1.2  # radians from the best way out, in the order tried
_STRIDE = 16.0  # to the point that it runs for
_FRESH_SECONDS = 2.0
_PULL = 0.7  # weight of its goal, against 1 for fleeing, so it skirts the enemy and never closes in


class TakeCover(Behaviour, frozen=True, tag="take_cover"):
    """Reserves cover, and fires from it. It suppresses while a squadmate flanks."""

    reach: Positive
    pace: Positive
    least_range: NonNegative
    patience_seconds: Positive

    def decide(self, bot: Bot) -> Orders | None:
        report, profile = bot.report, bot.weapon_profile
        if bot.enemy is None or profile.ideal < self.least_range or report.since_update > self.patience_seconds:
            return None
        if not 5.0 < report.distance < profile.most:
            return None
        spot = bot.spot if bot.doing is self and bot.spot_serves() else None
        if spot and report.arrived and report.blocked:
            bot.rest(self, 3.0 * _RETRY_SECONDS)
            return None
        # Give the cover up after half a second of being seen while hiding. Ducking back takes less than that.
        bot.until = bot.until if spot and report.arrived and report.in_sight and not report.exposed else bot.now + 0.5
        if spot is None or math.dist(bot.enemy, bot.about) > _MOVED or bot.now > bot.until:
            if not bot.is_ready(self):
                return None
            spot = bot.claim(Purpose.SHELTER if profile.lobs else Purpose.COVER, profile.ideal, self.reach)
            bot.rest(self, 0.0 if spot else _RETRY_SECONDS)
            if spot is None:
                return None
            bot.until = bot.now + 0.5
        if not report.arrived or bot.doing is not self:
            bot.state, trigger = "taking cover", Trigger.SIGHTED
            bot.call_out(Signal.TAKING_COVER)
        elif bot.squad and bot.squad.flanker:
            bot.state, trigger = "suppressing", Trigger.BLIND
            bot.call_out(Signal.SUPPRESSING)
        else:
            bot.state, trigger = "in cover", Trigger.BLIND if profile.lobs else Trigger.SIGHTED
        return Orders(Locomotion.COVER, spot.position, trigger, self.pace, 0.3, peek=spot.peek, lean=spot.lean)


class Flank(Behaviour, frozen=True, tag="flank"):
    """When the squad sends it, goes wide round the enemy to a place with a view, in cover if it can, and fires."""

    pace: Positive
    stay_seconds: NonNegative

    def decide(self, bot: Bot) -> Orders | None:
        squad = bot.squad
        if squad is None or squad.flanker is not bot or bot.enemy is None:
            return None
        distance = min(max(bot.weapon_profile.ideal, _NEAREST_FLANK), 12.0)
        if bot.doing is not self:
            bot.until = math.inf
            purposes = Purpose.COVERED_FLANK, Purpose.FLANK
            if not any(bot.claim(purpose, distance, distance + 4.0, squad.front) for purpose in purposes):
                squad.end_flank(bot.now)
                return None
        elif bot.report.arrived:
            bot.until = min(bot.until, bot.now + self.stay_seconds)
        if bot.spot is None or bot.now > bot.until or math.dist(bot.enemy, bot.about) > 2.0 * _MOVED:
            squad.end_flank(bot.now)
            return None
        there = bot.until < math.inf
        bot.state = "firing from the flank" if there else "flanking"
        if not there:
            bot.call_out(Signal.FLANKING)
        spot = bot.spot
        if there:
            return Orders(Locomotion.COVER, spot.position, Trigger.SIGHTED, self.pace, peek=spot.peek, lean=spot.lean)
        return Orders(Locomotion.TRAVEL, spot.position, Trigger.HOLD, self.pace, avoid_radius=0.8 * distance)


class FallBack(Behaviour, frozen=True, tag="fall_back"):
    """Badly hurt, runs for shelter further from the enemy. Found there, it fights."""

    below: Share
    reach: Positive
    pace: Positive
    seconds: Positive
    again_seconds: NonNegative

    def decide(self, bot: Bot) -> Orders | None:
        report = bot.report
        if bot.doing is not self:
            hurt = report.vitality < self.below * bot.personality.caution and report.since_hurt < 2.0
            if not hurt or bot.enemy is None or not bot.is_ready(self):
                return None
            found = bot.claim(Purpose.SHELTER, report.distance + 1.5 * self.reach, self.reach)
            bot.rest(self, self.again_seconds if found else _RETRY_SECONDS)
            if not found:
                return None
            bot.until = bot.now + 0.8
        elif not (report.arrived and report.in_sight):
            bot.until = bot.now + 0.5
        if bot.spot is None or not bot.spot_serves() or bot.now > min(bot.since + self.seconds, bot.until):
            return None
        bot.state = "falling back"
        bot.call_out(Signal.FALLING_BACK)
        trigger = Trigger.WATCH if report.arrived and bot.doing is self else Trigger.HOLD
        shelter = bot.spot.position
        return Orders(Locomotion.COVER, shelter, trigger, self.pace, 0.3, avoid_radius=4.0, peek=shelter)


def _is_in_own_zone(bot: Bot) -> bool:
    """In a zone that its side owns or is taking."""
    zones, capture = bot.shared.zones, bot.shared.tuning.match.capture
    sides = zip(bot.shared.zone_places, zones["owner"].tolist(), zones["claimant"].tolist(), strict=True)
    return any(is_in_zone(bot.position, place, capture) for place, *teams in sides if bot.team in teams)


class Evade(Behaviour, frozen=True, tag="evade"):
    """Sprints around any enemy when wounded, and around a player when laden, crowned or just landed.

    Cargo is no reason to run from a creature: it would follow, or go on guarding its zone. The behaviour does not apply
    once the bot is caught, is cornered by tea or a gap, or has begun to bank, nor in the escape phase.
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
        if report.distance > self.within or report.since_update > _FRESH_SECONDS:
            return None
        if report.distance < self.caught_within and report.since_hurt < _FRESH_SECONDS:
            return None
        if expedition.depositing or bot.now > expedition.known_map.begins[RoundPhase.ESCAPE]:
            return None
        wounded = report.vitality < self.wounded * bot.personality.caution
        if not (wounded or (report.target < MAX_SEATS and self._avoids_players(bot, expedition))):
            return None
        ground, tuning = bot.shared.navigator.ground, bot.shared.navigator.tuning
        if (stride := escape_stride(ground, bot.position, bot.about, bot.enemy, bot.noticed, tuning)) == ZERO:
            return None
        bot.state = "evading"
        return Orders(Locomotion.TRAVEL, bot.position + stride, Trigger.HOLD, _SPRINT, 2.0)

    def _avoids_players(self, bot: Bot, expedition: ExpeditionKnowledge) -> bool:
        begins, load = expedition.known_map.begins, expedition.cargo / bot.personality.nerve
        is_shy = bot.now < min(begins[RoundPhase.LANDING] + self.shy_seconds, begins[RoundPhase.BANKING])
        if is_shy or expedition.crowned:
            return True
        return load >= self.laden and (load >= 1.0 or not (bot.faces_quarry or _is_in_own_zone(bot)))


@kernel
def escape_stride(ground: KnownGround, feet: Vec3, goal: Vec3, enemy: Vec3, noticed: int, tuning: Tuning) -> Vec3:
    """The way from `feet` to a point to run for, over good ground. It is zero if there is none."""
    up = unit(feet)
    way = unit(tangent(goal, up) * _PULL - tangent(enemy, up))
    for veer in _VEERS:
        stride = turned(way, up, veer) * _STRIDE
        if is_good(ground, feet + stride * 0.4, noticed, tuning) and is_good(ground, feet + stride, noticed, tuning):
            return stride
    return ZERO
