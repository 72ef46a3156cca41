"""Fighting the boss: getting out of its way, and getting where shots do the most."""

from ai.blackboard import Locomotion, Orders, Trigger
from ai.bot import Behaviour, Bot
from ai.expedition.knowledge import KnownBoss
from ai.nav.search import surface_distance
from game.core.hashing import hash01
from game.core.vec import Vec3, dot, length, tangent, turned, unit
from game.sim.boss.sample import Stance, is_fighting
from game.sim.boss.seen import way_clear
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import BOSS, NOBODY, TICK_RATE
from game.tuning.files import NonNegative, Positive, Share

_SPRINT = 2.0
_HEADWAY = 9.0  # metres a second, on the way to it
_PAST = 1.5  # metres that a dodge goes beyond what is safe
_WIDEST_CUT = 0.35  # a cosine: a shot from further round would not send it towards the pocket
_BESET_SECONDS, _BESET_VITALITY = 1.5, 0.6  # hurt so lately and so badly, it turns on its attacker first
_RESETTLE = 3.5  # a goal that has moved less is kept, which saves a search
_ROUND_THE_SIDE = 1.1  # radians: how far it goes round the boss at a time, so as not to walk into it


class DodgeBoss(Behaviour, frozen=True, tag="dodge_boss"):
    """Sprints out of the lane or the ring that the boss shows, once the bot has had time to react."""

    margin: Positive

    def decide(self, bot: Bot) -> Orders | None:
        known = bot.expedition.known_map.boss if bot.expedition else None
        if known is None or (known.warned > bot.noticed and bot.doing is not self):
            return None
        way = way_clear(known.seen, known.rules, bot.position, self.margin)
        if way is None:
            return None
        goal = bot.position + unit(way) * (length(way) + _PAST)
        if bot.doing is self and way_clear(known.seen, known.rules, bot.orders.goal, self.margin) is None:
            goal = bot.orders.goal
        if bot.doing is self and bot.report.thwarted:  # the near side is blocked
            goal = bot.position - unit(way) * (2.0 * (known.seen.radius + self.margin))
        bot.state = "dodging the boss"
        return Orders(Locomotion.TRAVEL, goal, Trigger.HOLD, _SPRINT)


class FightBoss(Behaviour, frozen=True, tag="fight_boss"):
    """Goes to the boss, circles it at the weapon's range, closes in while it is stunned, and shoots it to the pocket.

    A crew always goes, since the boss bars its way home. A rival goes if it is keen, and leaves in time for the ship.
    """

    keenness: Share
    within: Positive  # every rival so near joins in
    least_vitality: Share
    leave_seconds: NonNegative

    def decide(self, bot: Bot) -> Orders | None:
        known = bot.expedition.known_map.boss if bot.expedition else None
        if known is None or known.seen.stance > Stance.LOOSE:
            return None
        boss, profile = known.seen, bot.weapon_profile
        distance = surface_distance(bot.position, boss.foot)
        if not self._wants_to(bot, known, distance):
            return None
        if boss.stance == Stance.LAPPING:
            return self._wait(bot, boss.mark)
        if distance > 30.0:
            bot.state = "going to the boss"
            return Orders(Locomotion.TRAVEL, _settled(bot, boss.foot), Trigger.HOLD, _SPRINT, 1.0)
        if not is_fighting(boss.stance) or boss.stance == Stance.HATCHING:
            return self._wait(bot, boss.foot)

        near = boss.radius + profile.ideal * (0.5 if boss.stance in (Stance.STUNNED, Stance.LOOSE) else 0.8)
        near = max(near, boss.radius + 1.3 * profile.least)
        up, at_it = unit(boss.centre), bot.report.target == BOSS
        is_beset = bot.report.since_hurt < _BESET_SECONDS and bot.report.vitality < _BESET_VITALITY
        side = tangent(bot.position - boss.centre, up)
        if boss.stance == Stance.LOOSE:
            behind = tangent(boss.centre - boss.mark, up)
            is_lined_up = dot(side, behind) > _WIDEST_CUT
            side = _round_towards(side, turned(behind, up, 0.25 * (bot.slot % 3 - 1)), up)
            quarry = BOSS if is_lined_up and not is_beset else NOBODY
            bot.state, trigger = "potting the boss", Trigger.SIGHTED if is_lined_up or not at_it else Trigger.WATCH
            return Orders(Locomotion.TRAVEL, _settled(bot, boss.foot + side * near), trigger, 1.0, 1.0, quarry=quarry)
        if boss.weak_points:
            bot.state = "breaking the boss"
            point = min(boss.weak_points.values(), key=lambda point: length(point - bot.position))
            if dot(tangent(point - boss.centre, up), side) < 0.0 or profile.melee:
                side = _round_towards(side, tangent(point - boss.centre, up), up)
            near += boss.radius * 0.45
        else:
            bot.state = "fighting the boss"
            side = turned(side, up, 0.35 if bot.slot % 2 else -0.35)
        goal = boss.foot + side * near
        if not bot.report.in_sight and at_it:
            goal = boss.foot + side * min(near, boss.radius + 4.0)
        if way := way_clear(boss, known.rules, goal, 2.0):  # it does not walk into an attack
            goal = bot.position if dot(way, bot.position - goal) < 0.0 else goal + way * 1.2
        pace, quarry = _SPRINT if profile.melee else 1.0, BOSS if boss.weak_points and not is_beset else NOBODY
        return Orders(Locomotion.TRAVEL, _settled(bot, goal), Trigger.SIGHTED, pace, 0.5, quarry=quarry)

    def _wants_to(self, bot: Bot, known: KnownBoss, distance: float) -> bool:
        assert bot.expedition
        if known.hatches - bot.now * TICK_RATE > min(distance / _HEADWAY, known.rules.notice_seconds) * TICK_RATE:
            return False
        if bot.expedition.crew.is_barred:
            return True
        is_keen = hash01(bot.shared.planet.spec.seed, bot.slot) < self.keenness or distance < self.within
        has_time = bot.now < bot.expedition.known_map.begins[RoundPhase.OVER] - self.leave_seconds
        is_fit = bot.report.vitality >= self.least_vitality or known.seen.stance == Stance.LOOSE
        return is_keen and has_time and is_fit and bot.expedition.cargo < bot.personality.nerve

    def _wait(self, bot: Bot, place: Vec3) -> Orders | None:
        """Near where the boss will be. With anything else to fight, it leaves the bot to that."""
        if bot.enemy and bot.report.target != BOSS and bot.report.in_sight:
            return None
        bot.state = "waiting for the boss"
        if surface_distance(bot.position, place) > 22.0:
            return Orders(Locomotion.TRAVEL, _settled(bot, place), Trigger.HOLD, _SPRINT, 1.0)
        return Orders(Locomotion.STAND, trigger=Trigger.WATCH)


def _settled(bot: Bot, goal: Vec3) -> Vec3:
    is_near = bot.orders.move == Locomotion.TRAVEL and length(goal - bot.orders.goal) < _RESETTLE
    return bot.orders.goal if is_near and not bot.report.arrived else goal


def _round_towards(side: Vec3, wanted: Vec3, up: Vec3) -> Vec3:
    ways = wanted, turned(side, up, _ROUND_THE_SIDE), turned(side, up, -_ROUND_THE_SIDE)
    return wanted if dot(side, wanted) > dot(side, ways[1]) else max(ways[1:], key=lambda way: dot(way, wanted))
