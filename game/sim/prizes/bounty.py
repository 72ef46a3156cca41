"""What a kill pays, and the bounty on the leader."""

from game.core.vec import vec
from game.sim.events import EventKind, announce
from game.sim.expedition.state import ExpeditionState
from game.sim.limits import NOBODY, ticks
from game.sim.prizes.state import PrizeNews, Reason
from game.sim.rules.scoring import pay
from game.sim.world import World


def pay_for_kill(world: World, expedition: ExpeditionState, killer: int, victim: int) -> None:
    """Both are players. The limits are kept in their `RoundStats`, so that leaving and coming back resets nothing."""
    rules, stats = expedition.rules.expedition.bounty, expedition.round_stats[victim]
    if world.characters[killer].team == world.characters[victim].team:
        return
    claims = expedition.round_stats[killer].next_bounty
    if world.tick < stats.arrived + ticks(rules.newcomer_seconds):
        pay(world, killer, Reason.NEWCOMER, 0, victim)
    elif world.tick < claims.get(stats.number, 0):
        pay(world, killer, Reason.SAME_VICTIM, 0, victim)
    else:
        claims[stats.number] = world.tick + ticks(rules.again_seconds)
        pay(world, killer, Reason.KILL, rules.kill, victim)
        if victim == expedition.wanted:
            pay(world, killer, Reason.LEADER, rules.leader, victim)
            _tell(world, expedition, PrizeNews.BOUNTY_CLAIMED, killer, victim)


def name_the_leader(world: World, expedition: ExpeditionState) -> None:
    """It takes a clear lead over every enemy to become wanted, and any lead to stay so, or the mark would flicker."""
    rules, scores, teams = expedition.rules.expedition.bounty, world.scores, world.characters["team"]
    best, wanted = max(scores, key=lambda slot: scores[slot].score, default=None), None
    if best is not None and rules.leader and not world.characters[best].aboard:
        rivals = [score.score for slot, score in scores.items() if teams[slot] != teams[best]]
        margin = 1 if best == expedition.wanted else max(rules.lead, 1)
        wanted = best if rivals and scores[best].score - max(rivals) >= margin else None
    if wanted is not None and wanted != expedition.wanted:
        _tell(world, expedition, PrizeNews.WANTED, NOBODY, wanted)
    expedition.wanted = wanted


def _tell(world: World, expedition: ExpeditionState, news: PrizeNews, actor: int, target: int) -> None:
    """Everyone is sent the event, so its place is the ship's, which gives nobody away."""
    ship, bounty = vec(expedition.extraction_points.ship.position), expedition.rules.expedition.bounty.leader
    announce(world.events, EventKind.PRIZE, ship, part=news, actor=actor, target=target, cargo=bounty)
