"""A client that runs, climbs and swings on pieces as they go, with the least warning that a server ever gives."""

import random
from collections import Counter

import numpy as np

from game.client.prediction.controls import Control, Controls
from game.core.vec import Vec3, flat, length, tangent, unit, vec
from game.planet.breaking.breaks import break_pieces, of_kind, plates_under
from game.planet.breaking.pieces import PieceKind
from game.planet.bvh import at_tick
from game.planet.traces import overlap, ray
from game.server.ai_interface import NullAi
from game.sim.character.hull import hull_at
from game.sim.expedition.cover import earliest_break
from game.sim.limits import TICK_RATE
from game.sim.net_state import MoveMode
from tests.support.drills.terrain_roaming import lying_on
from tests.support.prop_moves import props_for
from tests.support.stepper import Match

_STUNT_SECONDS = 2.6
_SPARE_TICKS = 10 * TICK_RATE  # a stunt's piece must not be due to go by itself so soon


def free_ground(planet, place):
    """The ground under `place`, or None if it has gone or there is no room to stand."""
    up = unit(place)
    ground = ray(planet.collision, up * (planet.radius + 9.0), up * (planet.radius - 9.0))
    if ground.hit and planet.pieces[ground.piece].kind == PieceKind.PLATE:
        return ground.point if overlap(planet.collision, hull_at(ground.point + up * 0.3, 1.8, 0.5))[0] == 0.0 else None
    return None


def lasting(world, pieces):
    return pieces[world.planet.collision.states["goes"][pieces] > world.tick + _SPARE_TICKS]


def stunt(world, kind, luck):
    """The piece that is to go, where to start, and what to make for. The start is None if there is no room."""
    planet, pieces = world.planet, world.planet.pieces
    if kind == "run":
        piece, distance = luck.choice(lasting(world, of_kind(planet, PieceKind.PLATE))), 7.0
        goal = vec(pieces[piece].centre)
    elif kind == "climb":
        props = props_for(planet, "mantle", "climb", "vault")
        for prop in luck.sample(list(props), len(props)):
            if len(lasting(world, np.array([prop.piece]))):
                return prop.piece, free_ground(planet, vec(prop.position - prop.heading * 5.5)), vec(prop.position)
        return stunt(world, "run", luck)
    elif kind == "swing":
        piece, distance = luck.choice(lasting(world, of_kind(planet, PieceKind.FLOATING))), 10.0
        goal = vec(pieces[piece].centre) + unit(vec(pieces[piece].centre)) * (pieces[piece].height * 0.4)
    else:
        fallen = of_kind(planet, PieceKind.FALLEN)
        fallen = fallen[np.isin(pieces["replaces"][fallen], lasting(world, pieces["replaces"][fallen]))]
        if not len(fallen):
            return stunt(world, "run", luck)
        row = pieces[luck.choice(fallen)]
        piece, distance, goal = row.replaces, 4.0, lying_on(row, luck.uniform(0.3, 0.9))
    aside = tangent(Vec3(*(luck.gauss(0.0, 1.0) for _ in range(3))), unit(goal))
    return piece, free_ground(planet, goal + aside * distance), goal


def _hands(kind, goal, start_at):
    def controls(player):
        own, view = player.scene.characters[0], player.scene.viewpoint
        way, state = flat(goal - vec(own.root), view.up), own.net_state
        hands = player.turn_to(goal if kind == "swing" else view.position + way, Controls())
        if player.match.now > start_at:
            hands.forward, hands.held = 1.0, {Control.SPRINT} if kind == "run" else set()
            if kind == "swing" and not state.cabled and player.scene.hud.anchor_in_reach:
                hands.pressed.add(Control.CABLE)
            if kind == "climb" and length(way) < 2.2 and state.mode == MoveMode.GROUND:
                hands.pressed.add(Control.JUMP)
        return hands

    return controls


def run_stunts(biome, count, seed, link="lan"):
    """Counts of `corrections`, and of what the character was doing when a stunt's piece went.

    The round lasts as long as the stunts, so its own quakes and the start of its collapse come in between. The
    character is kept alive, and is put at the next stunt before it reaches the core: a death cannot be predicted.
    """
    match = Match(controller=NullAi(), seed=seed, biome=biome, round_seconds=max(count * 4.5, 40.0))
    player, world, luck, counts = match.join(link=link, seed=seed), match.world, random.Random(seed), Counter()
    me, due = player.character, {}

    def watch(_):
        me.vitals.health = 100.0
        if world.tick + 1 in due:
            kind, piece = due.pop(world.tick + 1)
            feet, next_world = vec(me.position), at_tick(world.planet.collision, world.tick + 1)
            counts["fell"] += kind == "run" and plates_under(world.planet, me.position[np.newaxis])[0] == piece
            counts["climbing"] += kind == "climb" and me.mode == MoveMode.TRAVERSE
            counts["swinging"] += kind == "swing" and me.cable.attached
            counts["caught"] += kind == "topple" and overlap(next_world, hull_at(feet, 1.8, 0.35))[0] > 0.1

    match.watch = watch
    while counts["stunts"] < count:
        kind = ("run", "climb", "swing", "topple")[counts["stunts"] % 4]
        piece, start, goal = stunt(world, kind, luck)
        if start is None:
            continue
        match.place(player, start, goal)
        player.script = _hands(kind, goal, match.now + luck.uniform(0.6, 1.1))
        match.run(0.5)
        tick = earliest_break(world, world.expedition.rules.expedition.cover)
        break_pieces(world.planet, piece, tick)
        due[tick], end = (kind, piece), match.now + _STUNT_SECONDS
        match.run_until(lambda end=end: match.now > end or length(vec(me.position)) < world.planet.core + 8.0, 10.0)
        counts["stunts"] += 1
    counts["corrections"] = player.client.play.prediction.corrections
    return counts
