"""Counting kills, revives and captures. A kill pays nothing by itself: the victim's cargo is the prize."""

from game.sim.events import EventKind, holds_any, kinds_of, logged
from game.sim.world import World

_SCORED = kinds_of(EventKind.CAPTURE, EventKind.KILL, EventKind.REVIVE)


def score_events(world: World) -> None:
    if not holds_any(world.events, _SCORED):
        return
    events, scores = logged(world.events), world.scores
    for kind, actor, target in zip(*(events[name].tolist() for name in ("kind", "actor", "target")), strict=True):
        if kind == EventKind.CAPTURE:
            scores[actor].captures += 1
            scores[actor].score += world.tuning.match.scoring.capture
        elif kind == EventKind.REVIVE:
            scores[actor].revives += 1
        elif kind == EventKind.KILL and target in scores:
            scores[target].deaths += 1
            if actor != target and actor in scores:
                scores[actor].kills += 1
