"""A few NPCs who share a post and a plan. What they tell each other of enemies is part of perception."""

import math

from ai.bot import Bot
from game.core.vec import ZERO, Vec3

_DUG_IN_REACH = 4.0
_DUG_IN_SECONDS = 2.0
_FLANK_SECONDS = 14.0  # then it is given up
_PAUSE_SECONDS = 3.0  # between two attempts


class Squad:
    def __init__(self, post: Vec3, patrols: bool) -> None:
        self.members: list[Bot] = []
        self.post = post  # that it guards, or that its patrol has come to
        self.patrols = patrols
        self.destination = ZERO  # of the patrol
        self.flanker: Bot | None = None
        self.front = ZERO  # where the others are, while one flanks
        self._enemy, self._dug_in_since, self._next_plan = ZERO, math.inf, 0.0

    def plan(self, bot: Bot) -> None:
        """The first member leads. When the enemy stays put, it sends round whoever fights best at close range."""
        if bot is not self.members[0]:
            return
        if bot.enemy is None:
            self._enemy, self._dug_in_since = ZERO, math.inf
        elif math.dist(bot.enemy, self._enemy) > _DUG_IN_REACH:
            self._enemy, self._dug_in_since = bot.enemy, bot.now
        if self.flanker:
            if self.flanker not in self.members or bot.enemy is None or bot.now > self._next_plan:
                self.end_flank(bot.now)
        elif len(self.members) > 1 and bot.now >= max(self._dug_in_since + _DUG_IN_SECONDS, self._next_plan):
            able = [mate for mate in self.members if mate.enemy and not mate.weapon_profile.melee]
            self.flanker = min(able, key=lambda mate: (-mate.report.vitality, mate.weapon_profile.ideal), default=None)
            others = [member.position for member in self.members if member is not self.flanker]
            self.front, self._next_plan = sum(others, ZERO) / len(others), bot.now + _FLANK_SECONDS

    def end_flank(self, now: float) -> None:
        self.flanker, self._next_plan = None, now + _PAUSE_SECONDS
