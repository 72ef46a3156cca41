"""Points for kills and captures."""

from game.sim.character.birth import species_of
from game.sim.events import EventKind, logged
from game.sim.figure import is_npc
from game.sim.world import Tally, World


def score_events(world: World) -> None:
    events, points = logged(world.events), world.tuning.match.scoring
    for kind, actor, target in zip(
        events["kind"].tolist(), events["actor"].tolist(), events["target"].tolist(), strict=True
    ):
        if kind == EventKind.CAPTURE:
            world.tallies[actor].captures += 1
            world.tallies[actor].score += points.capture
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
