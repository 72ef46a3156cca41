"""Bots ping for the human players of their team: an elite, an enemy at a person's back, or rich loot near them."""

import math
from collections.abc import Sequence

from ai.bot import Bot
from game.core.vec import Vec3, dot, length, tangent, unit, vec
from game.sim.character.intent import heading_of
from game.sim.character.state import Character
from game.sim.limits import BOSS, TICK
from game.sim.pings.rules import place_ping
from game.sim.pings.state import PingKind
from game.sim.world import World, is_standing_player
from game.tuning.files import NonNegative, Section

_ALREADY_PINGED = 6.0


class SpottingHabits(Section, frozen=True):
    rest_seconds: NonNegative  # for all the bots of a team together
    elite_within: NonNegative  # these three are distances from the person
    behind_within: NonNegative
    loot_within: NonNegative
    least_loot: NonNegative


class Spotter:
    def __init__(self, world: World, bots: dict[int, Bot], habits: SpottingHabits) -> None:
        self._world, self._bots, self._habits = world, bots, habits
        self._rested: dict[int, float] = {}  # by team: when its bots may ping again
        self._told: set[tuple[int, object]] = set()  # each team hears of an enemy's life, or of a pile, only once

    def think(self, rivals: Sequence[int]) -> None:
        world, now, people = self._world, self._world.tick * TICK, dict[int, list[Character]]()
        for slot in world.scores.keys() - rivals:
            person = world.characters[slot]
            if is_standing_player(person) and now >= self._rested.get(person.team, -math.inf):
                people.setdefault(person.team, []).append(person)
        for slot in rivals if people else ():
            bot = self._bots.get(slot)
            if bot and bot.team in people and self._spot(bot, people[bot.team]):
                self._rested[bot.team] = now + self._habits.rest_seconds
                del people[bot.team]

    def _spot(self, bot: Bot, people: list[Character]) -> bool:
        """A bot pings only what it sees itself."""
        habits, find = self._habits, bot.expedition and bot.expedition.find
        if bot.enemy and bot.report.in_sight and bot.report.target != BOSS:  # everyone knows where that is
            place, enemy = bot.enemy, self._world.characters[bot.report.target]
            for person in people:
                distance = length(place - vec(person.position))
                is_behind = dot(tangent(place, unit(vec(person.position))), heading_of(person)) < 0.0
                if (enemy.elite.suit and distance < habits.elite_within) or (
                    is_behind and distance < habits.behind_within
                ):
                    return self._ping(bot, PingKind.ENEMY, place, (bot.report.target, enemy.generation))
        elif find and find.value >= habits.least_loot:  # it leaves them to a person who is nearer
            nearest = min(length(find.place - vec(person.position)) for person in people)
            if _ALREADY_PINGED < nearest < min(habits.loot_within, length(find.place - bot.position)):
                return self._ping(bot, PingKind.LOOT, find.place, find.place)
        return False

    def _ping(self, bot: Bot, kind: PingKind, place: Vec3, subject: object) -> bool:
        pinged = (ping.place for ping in self._world.pings.live.values() if ping.team == bot.team)
        if (bot.team, subject) in self._told or any(length(place - other) < _ALREADY_PINGED for other in pinged):
            return False
        self._told.add((bot.team, subject))
        target = bot.report.target if kind == PingKind.ENEMY else None
        return place_ping(self._world, bot.slot, kind, place, target) is not None
