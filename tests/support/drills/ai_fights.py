"""Fights, judged from the posed bodies and the shots that were fired, with Bullet's rays."""

import math
import random
from dataclasses import dataclass
from functools import cache

from ai.population.garrison import Garrison
from ai.profiles import load_profile
from game.core.reading.structs import load
from game.core.vec import Vec3, cross, dot, length, tangent, turned, unit, vec
from game.sim.command import Button
from game.sim.events import EventKind
from game.sim.limits import TICK, TICK_RATE
from game.sim.net_state import Signal
from game.tuning.loading import FOLDER
from game.tuning.skeleton import Part
from tests.support.drills.ai_field import Field, generated, open_ground
from tests.support.oracle import Oracle
from tests.support.prop_moves import props_for

SIEGE_SECONDS = 20.0
DUEL_SECONDS = 60.0
FLANK_DEGREES = 60.0
UNDER_FIRE_SECONDS = 3.0  # after a burst was aimed at it
SHOOTING_SECONDS = 0.5  # after its own shot
RELOCATING_SPEED = 1.0
COVER_REACH = 6.0
TRUNK = (Part.HEAD, Part.CHEST, Part.PELVIS)


@dataclass
class Siege:
    flanked: bool = False
    hidden: int = 0  # samples
    exposed: int = 0


@cache
def oracle_of(seed):
    return Oracle.of(generated(seed)[0])


def _around(planet, centre, way, distance):
    return open_ground(planet, centre + way * distance)


def _siege_places(planet, dice):
    """A place just behind a low wall, and three in a row 16 m in front of it."""
    walls = props_for(planet, "vault", "hurdle")
    while True:
        wall = walls[dice.randrange(len(walls))]
        foot, front = vec(wall.position), vec(wall.heading) * dice.choice((1.0, -1.0))
        row = [
            open_ground(planet, foot + front * 16.0 + cross(front, unit(foot)) * aside) for aside in (0.0, -2.0, 2.0)
        ]
        nest = _around(planet, foot, -front, 1.1)
        if nest and all(row):
            return nest, row


def _has_cover_near(planet, oracle, feet, eye):
    """Whether a crouching head would be hidden at any of 16 places around."""
    up = unit(feet)
    for number in range(16):
        way = turned(tangent(eye, up), up, math.tau * number / 16)
        ground = _around(planet, feet, way, COVER_REACH * (1 + number % 2) / 2)
        if ground and oracle.ray(eye, ground + up * 1.15):
            return True
    return False


def siege(seed, number, watch=None):
    """One of the garrison's squads against a player who stays behind a wall and bobs up to fire. Nobody can die."""
    (planet, navigator), oracle, dice = generated(seed), oracle_of(seed), random.Random(seed * 1000 + number)
    troops = [troop for troop in load(FOLDER / "garrison.toml", Garrison).troops if troop.species == "grunt"]
    (nest, row), result = _siege_places(planet, dice), Siege()
    front = tangent(row[0] - nest, unit(nest))
    with Field(planet, navigator, tick=dice.randrange(10_000) * TICK_RATE) as field:
        player, world = field.person(nest, row[0]), field.world
        slots = [bot.slot for bot in field.squad("grunt", troops[number % len(troops)].weapons, row, nest)]
        fired_at, fired = dict.fromkeys(slots, -math.inf), dict.fromkeys(slots, -math.inf)
        for tick, events in enumerate(field.run(SIEGE_SECONDS)):
            now, standing, turn = tick * TICK, tick % (4 * TICK_RATE) < 3 * TICK_RATE, slots[tick // TICK_RATE % 3]
            field.heal()
            world.commands[player].buttons = 0 if standing else Button.CROUCH
            if standing and tick % TICK_RATE in (15, 20):
                field.aim(player, field.body(turn, Part.CHEST), fire=tick % TICK_RATE == 20)
                fired_at[turn] = now
            for event in events:
                if event.kind in (EventKind.SHOT, EventKind.SWING) and event.actor in fired:
                    fired[event.actor], muzzle, feet = now, vec(event.position), field.position(player)
                    aside = dot(tangent(muzzle - feet, unit(feet)), front) <= math.cos(math.radians(FLANK_DEGREES))
                    if aside and event.kind == EventKind.SHOT:
                        result.flanked |= any(not oracle.ray(muzzle, field.body(player, part)) for part in TRUNK)
            for slot in slots if tick % 6 == 0 and standing else ():
                shooting = now - fired[slot] < SHOOTING_SECONDS or field.net_state(slot).signal == Signal.WARNING
                relocating = length(vec(world.characters[slot].velocity)) > RELOCATING_SPEED
                if now - fired_at[slot] > UNDER_FIRE_SECONDS or shooting or relocating:
                    continue
                eye = field.muzzle(player)
                if all(oracle.ray(eye, field.body(slot, part)) for part in TRUNK):
                    result.hidden += 1
                elif _has_cover_near(planet, oracle, field.position(slot), eye):
                    result.exposed += 1
                    if watch:
                        watch(field, slot)
            if watch:
                watch(field, None)
    return result


def duel(seed, number, levels=("hard", "easy")):
    """Two rivals with the same habits start on opposite sides of a zone. Returns whether the first level wins."""
    (planet, navigator), dice = generated(seed), random.Random(seed * 1000 + number)
    centre, personality, places = (
        vec(dice.choice(planet.zones["position"])),
        dice.choice(load_profile("rival").rivals),
        [],
    )
    while not (places and all(places)):
        way = tangent(Vec3(*(dice.gauss(0.0, 1.0) for _ in range(3))), unit(centre))
        places = [_around(planet, centre, way, distance) for distance in (12.0, -12.0)]
    with Field(planet, navigator, tick=dice.randrange(10_000) * TICK_RATE) as field:
        order = levels if number % 2 else levels[::-1]
        slots = [
            field.rival(place, centre, level, personality).slot for place, level in zip(places, order, strict=True)
        ]
        first, second = slots if number % 2 else slots[::-1]
        for events in field.run(DUEL_SECONDS):
            if fallen := set(events["target"][events["kind"] == EventKind.KILL].tolist()):
                return second in fallen and first not in fallen
    return False
