"""What a creature does that attacks by leaping, and what a rival does for a team mate whom one has pinned."""

from ai.blackboard import Locomotion, Orders, Trigger
from ai.bot import Behaviour, Bot
from game.core.vec import ZERO, vec
from game.tuning.files import NonNegative, Positive

_FRESH_SECONDS = 3.0
_SPRINT = 2.0


class LeapAt(Behaviour, frozen=True, tag="leap"):
    """Leaps at an enemy in sight, and stands until the leap should be over."""

    within: Positive
    again_seconds: NonNegative

    def decide(self, bot: Bot) -> Orders | None:
        report, leap = bot.report, bot.shared.tuning.species.rows[bot.archetype].leap
        if bot.doing is self and bot.now < bot.until:
            return Orders(trigger=Trigger.WATCH)
        if not (report.in_sight and report.grounded and report.distance <= self.within and bot.is_ready(self)):
            return None
        seconds = leap.warning_seconds + leap.flight_seconds + leap.recovery_seconds
        bot.state, bot.until = "leaping", bot.now + seconds
        bot.rest(self, seconds + self.again_seconds * (0.7 + 0.6 * bot.luck()))  # so that two fall out of step
        return Orders(trigger=Trigger.LEAP)


class Stalk(Behaviour, frozen=True, tag="stalk"):
    """Closes on an enemy, and waits for its next leap at a `distance`."""

    pace: Positive
    distance: Positive

    def decide(self, bot: Bot) -> Orders | None:
        if bot.enemy is None or bot.report.since_update > _FRESH_SECONDS:
            return None
        bot.state = "stalking"
        if bot.report.in_sight and bot.report.distance <= self.distance:
            return Orders(trigger=Trigger.WATCH)
        return Orders(Locomotion.TRAVEL, bot.enemy, Trigger.HOLD, self.pace, 1.0)


class FreeMate(Behaviour, frozen=True, tag="free_mate"):
    """Runs to a pinned team mate, and fires at the creature on the way."""

    def decide(self, bot: Bot) -> Orders | None:
        mate = vec(bot.report.pinned_mate)
        if mate == ZERO:
            return None
        bot.state = "freeing a team mate"
        return Orders(Locomotion.TRAVEL, mate, Trigger.SIGHTED, _SPRINT, 1.0)
