"""A rival goes after a flock for the cargo that it pays. `ai/combat/bird_defence.py` does the shooting."""

from collections.abc import Iterator

from ai.bot import Bot
from ai.expedition.goals import Goal, Offer, daring, lasts
from game.tuning.files import Positive

HUNTING_BIRDS = "hunting birds"

_PERSISTENCE = 1.3  # a flock moves, so the usual bonus for staying with one place never applies
_HUNT_SECONDS = 8.0


class HuntBirds(Goal, frozen=True, tag="birds"):
    """The best flock in sight, if the bot has a gun. `worth` is for each unit of cargo that it expects."""

    within: Positive

    def offers(self, bot: Bot) -> Iterator[Offer]:
        if bot.expedition is None or (flock := bot.expedition.flock) is None:
            return
        has_gun = not all(profile.melee or profile.lobs for profile in bot.shared.weapon_profiles)
        if has_gun and lasts(bot, flock.place, _HUNT_SECONDS):
            persistence = _PERSISTENCE if bot.state.startswith(HUNTING_BIRDS) else 1.0
            yield Offer(self.worth * flock.value * persistence * daring(bot), flock.place, self.within, HUNTING_BIRDS)
