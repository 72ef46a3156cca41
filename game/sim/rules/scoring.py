"""Paying points, and counting kills, revives and captures."""

from game.core.vec import vec
from game.sim.events import EventKind, announce, holds_any, kinds_of, logged
from game.sim.limits import NOBODY, ticks
from game.sim.prizes.state import Reason
from game.sim.world import World

_SCORED = kinds_of(EventKind.CAPTURE, EventKind.KILL, EventKind.REVIVE)


def pay(world: World, slot: int, reason: Reason, points: int, target: int = NOBODY) -> None:
    """The only way in which a score grows, so that a player is told the reason for every point."""
    score = world.scores[slot]
    score.score += points
    if reason <= Reason.OMENS:
        score.banked += points
    elif reason <= Reason.RECAPTURE:
        score.zone_points += points
    elif reason <= Reason.NEWCOMER:
        score.bounty_points += points
    else:
        score.crown_points += points
    place = vec(world.characters[slot].position)
    announce(world.events, EventKind.PAY, place, actor=slot, target=target, part=reason, cargo=points)


def score_events(world: World) -> None:
    if not holds_any(world.events, _SCORED):
        return
    events, scores = logged(world.events), world.scores
    for kind, actor, target in zip(*(events[name].tolist() for name in ("kind", "actor", "target")), strict=True):
        if kind == EventKind.CAPTURE:
            scores[actor].captures += 1
            _pay_for_capture(world, actor, target)
        elif kind == EventKind.REVIVE:
            scores[actor].revives += 1
        elif kind == EventKind.KILL and target in scores:
            scores[target].deaths += 1
            if actor != target and actor in scores:
                scores[actor].kills += 1


def _pay_for_capture(world: World, slot: int, zone: int) -> None:
    """A zone pays each player only now and then, or two friends could pass it back and forth."""
    if (expedition := world.expedition) and slot in expedition.round_stats:
        due = expedition.round_stats[slot].next_capture
        if world.tick < due.get(zone, 0):
            pay(world, slot, Reason.RECAPTURE, 0, zone)
            return
        due[zone] = world.tick + ticks(expedition.rules.expedition.zones.again_seconds)
    pay(world, slot, Reason.CAPTURE, world.tuning.match.scoring.capture, zone)
