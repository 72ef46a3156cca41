"""Fighting in the open, and looking for an enemy who has gone from sight."""

import math

from ai.blackboard import Locomotion, Orders, Trigger
from ai.bot import Behaviour, Bot
from game.sim.net_state import Signal
from game.tuning.files import NonNegative, Positive, Share

_FRESH_SECONDS = 1.5
_RECONSIDER_SECONDS = 2.5


class ChooseWeapon(Behaviour, frozen=True, tag="choose_weapon"):
    """Picks the weapon that suits both the range and the bot's preferred distance. It never gives orders."""

    taste: Share

    def decide(self, bot: Bot) -> None:
        if not bot.is_ready(self) or bot.report.exposed:
            return
        bot.rest(self, _RECONSIDER_SECONDS)
        distance = bot.report.distance if bot.enemy else bot.personality.distance
        wanted = distance + (bot.personality.distance - distance) * self.taste
        hidden = bot.enemy is not None and not bot.report.in_sight

        def cost(weapon: int) -> float:
            profile = bot.shared.weapon_profiles[weapon]
            misfit = max(profile.least - distance, distance - profile.most - 3.0, 0.0)
            lobbing = (-4.0 if hidden and not bot.report.blocked else 4.0) if profile.lobs else 0.0
            ploughing = (-3.0 if bot.report.lined_up > 1 else 4.0) if profile.ploughs else 0.0
            habit = 1.5 if weapon == bot.weapon else 0.0
            return abs(profile.ideal - wanted) + 2.0 * misfit + lobbing + ploughing - habit

        bot.weapon = min(range(len(bot.shared.weapon_profiles)), key=cost)


class Fight(Behaviour, frozen=True, tag="fight"):
    """Comes to the weapon's range and strafes there. It lobs at a hidden enemy if it can, or else goes after it."""

    pace: Positive
    charge_pace: Positive
    within: Positive = 1000.0
    quarry_within: NonNegative = 0.0  # or this, for the crown's carrier and the wanted leader

    def decide(self, bot: Bot) -> Orders | None:
        report = bot.report
        if bot.enemy is None or report.since_update > _FRESH_SECONDS:
            return None
        within = max(self.within, self.quarry_within) if bot.faces_quarry else self.within
        if report.distance > (within if report.in_sight else within / 2) and report.since_threatened > 3.0:
            return None
        profile = bot.weapon_profile
        pace = self.charge_pace if profile.melee else self.pace
        if not report.in_sight and profile.least < report.distance < profile.most:
            if profile.lobs and not report.blocked:
                bot.state = "lobbing"
                return Orders(Locomotion.STAND, trigger=Trigger.BLIND)
            if bot.squad and bot.squad.flanker not in (None, bot) and not (profile.melee or profile.lobs):
                bot.state = "suppressing"
                bot.call_out(Signal.SUPPRESSING)
                return Orders(Locomotion.STAND, trigger=Trigger.BLIND)
        if not report.in_sight or report.distance > 1.3 * profile.ideal + 2.0:
            bot.state = "charging" if profile.melee else "closing in"
            return Orders(Locomotion.TRAVEL, bot.enemy, pace=pace, within=1.0)
        bot.state = "duelling"
        return Orders(Locomotion.DUEL, pace=pace)


class ShootCover(Behaviour, frozen=True, tag="shoot_cover"):
    """Shoots away the light cover that an enemy has gone behind."""

    within: Positive
    seconds: Positive

    def decide(self, bot: Bot) -> Orders | None:
        report = bot.report
        if bot.enemy is None or not report.screened or report.since_update > self.seconds:
            return None
        profile = bot.weapon_profile
        if profile.melee or report.blocked or not profile.least < report.distance < min(profile.most, self.within):
            return None
        bot.state = "shooting cover away"
        return Orders(Locomotion.STAND, trigger=Trigger.BLIND)


class Search(Behaviour, frozen=True, tag="search"):
    """Goes to where the enemy was last known to be, and then looks around there until the memory fades."""

    pace: Positive
    reach: NonNegative
    seconds: Positive = 1000.0
    within: Positive = 1000.0

    def decide(self, bot: Bot) -> Orders | None:
        if bot.enemy is None or bot.report.since_update > self.seconds or bot.report.distance > self.within:
            return None
        goal = bot.orders.goal
        if bot.doing is not self or math.dist(bot.enemy, bot.about) > 2.0:
            bot.about, bot.until, goal = bot.enemy, 0.0, bot.enemy
        elif bot.report.arrived:
            bot.until, goal = bot.now, bot.somewhere_near(bot.enemy, self.reach)
        bot.state = "searching"
        bot.call_out(Signal.SEARCHING)
        return Orders(Locomotion.TRAVEL, goal, Trigger.HOLD if bot.until else Trigger.SIGHTED, self.pace, 1.5)
