"""Journeys to goals that are chosen without looking at the navigation graph."""

import math
import random
from dataclasses import dataclass

from game.core.vec import Vec3, dot, length, unit, vec
from game.planet.traces import ray
from game.sim.limits import TICK
from game.sim.net_state import MoveMode
from tests.support.drills.ai_field import Field, GoTo, generated, open_ground
from tests.support.planets import pockets_of
from tests.support.prop_moves import props_for
from tests.support.scenes import TUNING

TRAVELLERS = 18
ARRIVED = 1.0
PROGRESS = 0.5  # metres nearer than ever before
DETOUR, GRACE_SECONDS = 1.3, 6.0  # on the time that a straight run would take


@dataclass
class Journey:
    kind: str
    start: Vec3
    goal: Vec3
    deadline: float
    nearest: float
    progressed: float
    shortest: float = math.inf
    longest_stuck: float = 0.0
    arrived: bool = False


def way_left(position, goal):
    angle = math.acos(max(min(dot(unit(position), unit(goal)), 1.0), -1.0))
    return math.hypot(angle * length(goal), length(position) - length(goal))


def shortest_way(position, goal, pockets):
    """A run to a pocket is progress, even where it leads away from the goal."""
    return min([way_left(position, goal), *(way_left(position, mouth) + way_left(-mouth, goal) for mouth in pockets)])


def tops(planet):
    """The middles of props that are made to be climbed. One to catch must stand level, so only those in zones count."""
    catches = [row for row in props_for(planet, "catch") if _in_zone(planet, row)]
    found = []
    for row in [*props_for(planet, "step_up", "mantle", "climb"), *catches]:
        foot = vec(row.position)
        found.append((ray(planet.collision, foot + unit(foot) * 3.5, foot).point, _in_zone(planet, row)))
    return found


def _in_zone(planet, row):
    return any(math.dist(row.position, zone.position) < 16.0 for zone in planet.zones)


def choose_goal(planet, summits, start, dice):
    """An antipode, a top in a zone, a top nearby, or open ground nearby."""
    kind = dice.choices(("antipode", "zone", "top", "ground"), (1, 2, 4, 3))[0]
    if kind == "antipode":
        goal = open_ground(planet, -start)
    elif kind == "ground":
        goal = open_ground(planet, start + Vec3(*(dice.uniform(-40.0, 40.0) for _ in range(3))))
    else:
        wanted = sorted((top for top, zoned in summits if zoned or kind == "top"), key=lambda top: length(top - start))
        goal = dice.choice(wanted[:8])
    return (kind, goal) if goal and length(goal - start) > 3.0 else choose_goal(planet, summits, start, dice)


def expeditions(seed, seconds, watch=None):
    """Rivals, grunts and droids set out again and again for `seconds`. Every journey is followed to its end."""
    planet, navigator = generated(seed)
    dice, summits, under_way, finished = random.Random(seed), tops(planet), {}, []
    pockets = pockets_of(planet)
    with Field(planet, navigator) as field:
        for number in range(TRAVELLERS):
            start, ahead = vec(dice.choice(planet.spawns["position"])), vec(planet.zones[0].position)
            if number % 3 == 0:
                field.rival(start, ahead, team=1)
            else:
                field.squad("grunt" if number % 3 == 1 else "droid", ["Burst rifle"], [start], ahead)
        while under_way or field.world.tick * TICK < seconds:
            now, modes = field.world.tick * TICK, field.world.characters["mode"]
            for slot, bot in field.bot_manager.bots.items():
                position, journey = field.position(slot), under_way.get(slot)
                if journey:
                    left = way_left(position, journey.goal)
                    journey.longest_stuck = max(journey.longest_stuck, now - journey.progressed)
                    shortest = shortest_way(position, journey.goal, pockets)
                    if left < journey.nearest - PROGRESS or shortest < journey.shortest - PROGRESS:
                        journey.nearest, journey.progressed = min(left, journey.nearest), now
                        journey.shortest = min(shortest, journey.shortest)
                    journey.arrived = left < ARRIVED and modes[slot] == MoveMode.GROUND
                    if journey.arrived or now > journey.deadline:
                        finished.append(under_way.pop(slot))
                elif now < seconds:
                    kind, goal = choose_goal(planet, summits, position, dice)
                    left = way_left(position, goal)
                    deadline = now + DETOUR * left / TUNING.movement.run.speed + GRACE_SECONDS
                    under_way[slot], bot.behaviours = Journey(kind, position, goal, deadline, left, now), [GoTo(goal)]
            if watch:
                watch(field, under_way)
            for _ in range(6):
                field.step()
    return finished
