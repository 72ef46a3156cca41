"""Playing one whole round, and noting how it went for each bot."""

from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from ai.behaviours.goals import PursueGoals
from ai.expedition.goals import Bank, Board, Goal, Offer, lasts
from game.core.arrays import lengths
from game.core.vec import vec
from game.sim.events import EventKind
from game.sim.limits import NOBODY, TICK, TICK_RATE
from tests.support.bot_rounds import BotRound
from tests.support.expeditions import unaccounted

_ONE_HAPPENING = 3.0  # seconds: else every bullet of a fight would count as a gap, and a short one
_DEEDS = (EventKind.LOOT, EventKind.CAPTURE)


@dataclass
class Stay:
    """One bot's round."""

    policy: str
    score: int
    paid: int
    gathered: int
    banked: int
    boarded: bool
    deaths: int
    minutes: float
    upgrades_saved: int
    gaps: list[float]
    zone_points: int
    bounty_points: int
    crown_points: int


class Hide(Goal, frozen=True, tag="hide"):
    """The lasting spawn that is furthest from every live zone."""

    def offers(self, bot):
        if bot.state == "hiding" and lasts(bot, bot.about, 20.0):
            yield Offer(self.worth, bot.about, 3.0, "hiding")
            return
        spawns, zones = bot.shared.planet.spawns["position"], np.reshape(bot.shared.live_zones(), (-1, 3))
        seclusion = lengths(spawns[:, np.newaxis] - zones).min(axis=1, initial=np.inf)
        ranking = np.argsort(0.3 * lengths(spawns - bot.position) - np.minimum(seclusion, 1000.0))
        lasting = (place for place in map(vec, spawns[ranking]) if lasts(bot, place, 60.0))
        yield Offer(
            self.worth, next(lasting, bot.expedition.known_map.ship if bot.expedition else bot.position), 3.0, "hiding"
        )


def adopt(bot, policy):
    """Every policy fights as before, and races for the ship in the end."""
    if policy == "bank_early":
        bot.personality = replace(bot.personality, nerve=50.0)
    elif policy == "wait_for_ship":
        _edit_goals(bot, lambda goals: [goal for goal in goals if not isinstance(goal, Bank)])
    elif policy == "hide":
        _edit_goals(bot, lambda goals: [*(goal for goal in goals if isinstance(goal, Board)), Hide(1.0)])


def _edit_goals(bot, edit):
    bot.behaviours = [
        replace(behaviour, goals=edit(behaviour.goals)) if isinstance(behaviour, PursueGoals) else behaviour
        for behaviour in bot.behaviours
    ]


def play(spec, policies, watch=None, seconds=None):
    """One bot for each policy. Returns their stays, and the ledger's largest error in any second."""
    game = BotRound(spec, len(policies), seconds=seconds)
    world, expedition, error = game.world, game.expedition, 0
    for slot, policy in enumerate(policies):
        adopt(game.bots[slot], policy)
    happenings, left = {slot: [0] for slot in game.slots}, dict.fromkeys(game.slots, world.end_tick)
    while not world.is_over:
        for kind, actor, target in game.step()[["kind", "actor", "target"]].tolist():
            fight = kind == EventKind.HIT and actor not in (NOBODY, target)
            for slot in (actor, target) if fight else (actor,) if kind in _DEEDS else ():
                if slot in happenings:
                    happenings[slot].append(world.tick)
            if kind == EventKind.BOARD:
                left[actor] = world.tick
        if world.tick % TICK_RATE == 0 or world.is_over:
            error = max(error, abs(unaccounted(world)))
        if watch:
            watch(game)

    stays = []
    for slot, policy in enumerate(policies):
        tally, stats = world.scores[slot], expedition.round_stats[slot]
        gaps = np.diff([*happenings[slot], left[slot]]) * TICK
        stays.append(
            Stay(
                policy, tally.score, tally.banked + tally.crown_points, stats.gathered, stats.banked, stats.boarded,
                tally.deaths, left[slot] * TICK / 60.0, sum(expedition.inventories[slot].savings.tiers.values()),
                gaps[gaps > _ONE_HAPPENING].tolist(), tally.zone_points, tally.bounty_points, tally.crown_points,
            )
        )  # fmt: skip
    return stays, error
