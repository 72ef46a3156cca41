"""Points for kills and captures."""

from game.sim.character.birth import species_of
from game.sim.events import EventKind, logged
from game.sim.figure import is_npc
from game.sim.world import Tally, World


def score_events(world: World) -> None:
    events, points = logged(world.events), world.tuning.match.scoring
    columns = (events[name].tolist() for name in ("kind", "actor", "target", "amount"))
    for kind, actor, target, amount in zip(*columns, strict=True):
        if kind == EventKind.CAPTURE:
            world.tallies[actor].captures += 1
            world.tallies[actor].score += points.capture
        elif kind == EventKind.BIRD_KILL and actor in world.tallies:
            world.tallies[actor].score += world.tuning.birds.cannon.points_for(round(amount))
        elif kind == EventKind.KILL:
            world.tallies.get(target, Tally()).deaths += 1
            if actor == target or actor not in world.tallies:
                continue
            archetype = world.characters[target].archetype
            if is_npc(archetype):
                world.tallies[actor].score += species_of(archetype, world.tuning.species).bounty
            else:
                world.tallies[actor].kills += 1
                world.tallies[actor].score += points.kill
