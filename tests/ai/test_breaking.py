"""Bots on a planet that breaks."""

import math

import numpy as np
import pytest

from ai.behaviours.fighting import Fight, ShootCover
from ai.nav.clearance import level_distance
from ai.nav.graph import floor_of
from ai.nav.known_ground import is_sound
from game.core.arrays import lengths
from game.core.vec import ZERO, length, store, tangent, unit, vec
from game.planet.breaking.breaks import break_pieces, break_tick, of_kind, plates_under
from game.planet.breaking.pieces import PieceKind
from game.planet.planet import Surface
from game.planet.traces import ray
from game.sim.ai_debug import LinkKind
from game.sim.character.conditions.shoved import shove
from game.sim.command import STICK
from game.sim.limits import ticks
from game.sim.net_state import MoveMode
from game.tuning.traversal import MoveKind
from tests.ai.stages import FOOT, field_on
from tests.ai.test_navigation import moves, send, travel
from tests.support.drills.ai_field import Field, generated, open_ground
from tests.support.drills.falls import FallWatch
from tests.support.prop_moves import props_for
from tests.support.scenes import Stage
from tests.support.stepper import RULES

WARNING = RULES.expedition.collapse.warning_seconds


@pytest.fixture
def field():
    with Field(*generated(1)) as field:
        field.bot_manager.warning_seconds = WARNING
        yield field


def graph_of(field):
    return field.bot_manager.shared.navigator.graph


def position_of(field, node):
    return vec(graph_of(field).nodes[int(node)].position)


def break_in(field, pieces, seconds):
    when = break_tick(field.world.tick + ticks(seconds))
    break_pieces(field.world.planet, pieces, when)
    return when


def quake(field):
    """Every chasm opens and every tall prop topples."""
    break_in(field, np.flatnonzero(field.world.planet.pieces["quake"]), 0.1)
    list(field.run(0.6))


def leaps(field, count):
    """The ends of some links over chasms, far from each other."""
    edges = graph_of(field).edges
    found = edges[edges["link"] == LinkKind.LEAP]
    return [(position_of(field, edge.start), position_of(field, edge.end)) for edge in found[:: len(found) // count]]


def floor_at(field, place):
    return ray(field.world.planet.collision, place + unit(place) * 0.5, place - unit(place) * 0.5).piece


def falls_of(field, seconds, *bots):
    watch = FallWatch(field.world, [bot.slot for bot in bots])
    for events in field.run(seconds):
        field.heal()
        watch.judge(events)
    return watch.falls


def light_wall(field):
    """A wall that shots break, and open ground close behind it and 10 m before it."""
    planet = field.world.planet
    for wall in props_for(planet, "vault", "hurdle"):
        foot, front = vec(wall.position), vec(wall.heading)
        behind, before = open_ground(planet, foot - front * 1.3), open_ground(planet, foot + front * 10.0)
        if planet.pieces[wall.piece].toughness and behind and before:
            eye, up = before + unit(before) * 1.4, unit(behind)
            low, high = (ray(planet.collision, eye, behind + up * height) for height in (0.7, 1.6))
            if low.piece == wall.piece and not high.hit:
                return wall.piece, behind, before
    pytest.fail("no such wall")


def test_buried_cliffs_add_no_nodes(field):
    kinds = field.world.planet.pieces["kind"]
    assert PieceKind.CLIFF not in kinds[graph_of(field).nodes["conditions"]["needs"]]
    assert lengths(graph_of(field).nodes["position"]).min() > field.world.planet.radius - 8.0


def test_a_break_is_known_from_its_warning_and_no_sooner(field):
    plate, warnings = (
        of_kind(field.world.planet, PieceKind.PLATE)[0],
        field.bot_manager.shared.navigator.ground.warnings,
    )
    goes = break_in(field, plate, WARNING + 2.0)
    known = [field.world.tick for _ in field.run(3.0) if not is_sound(warnings, plate, field.world.tick)]
    assert 0 <= known[0] - (goes - ticks(WARNING)) <= 1


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_bot_leaves_ground_that_shudders_once_it_has_had_time_to_react(field, level):
    spot = vec(field.world.planet.spawns[0].position)
    bot = field.rival(spot, ZERO, level)
    bot.behaviours, goes = [], break_in(field, floor_at(field, spot), WARNING + 1.0)
    while level_distance(field.position(bot.slot), spot) < 0.1 and field.world.tick < goes:
        field.step()
    assert 0 <= field.world.tick - (goes - ticks(WARNING) + bot.reaction) < ticks(0.4)
    assert not falls_of(field, WARNING + 1.0, bot)


def test_a_path_that_breaks_is_planned_again(field):
    start = vec(field.world.planet.spawns[0].position)
    spawns = field.world.planet.spawns["position"]
    goal = vec(spawns[np.argmin(np.abs(lengths(spawns - start) - 50.0))])
    bot = send(field, start, goal)
    list(field.run(0.5))
    path = field.bot_manager.blackboards[bot.slot].route.path
    middle = plates_under(field.world.planet, path.steps["position"][path.count // 2][np.newaxis])
    break_in(field, middle, 1.0)
    trodden = plates_under(
        field.world.planet, np.array([state["position"] for state in travel(field, bot, goal, 15.0)])
    )
    assert middle[0] not in trodden


def test_chasms_are_leapt(field):
    quake(field)
    trips = {send(field, start, end): end for start, end in leaps(field, 8)}
    assert not falls_of(field, 3.5, *trips)
    assert max(math.dist(field.position(bot.slot), end) for bot, end in trips.items()) < 1.5


def test_a_fallen_prop_is_a_way_only_once_it_has_fallen(field):
    nodes, navigator = graph_of(field).nodes, field.bot_manager.shared.navigator
    on_fallen = field.world.planet.pieces["kind"][nodes["conditions"]["needs"][:, 0]] == PieceKind.FALLEN
    over = field.world.planet.pieces["quake"][plates_under(field.world.planet, nodes["position"])] > 0
    bridges = np.flatnonzero(on_fallen & over & (graph_of(field).regions[:, 0] >= 0))
    goals = {floor_of(nodes[int(node)]): position_of(field, node) for node in bridges}.values()
    assert len(goals) >= 3
    assert not any(navigator.node_at(goal) in bridges for goal in goals)
    quake(field)
    spawns = field.world.planet.spawns["position"]
    trips = {send(field, vec(spawns[np.argmin(lengths(spawns - goal))]), goal): goal for goal in goals}
    assert not falls_of(field, 12.0, *trips)
    assert max(math.dist(field.position(bot.slot), goal) for bot, goal in trips.items()) < 1.0


def test_no_path_leads_through_a_fallen_prop(field):
    quake(field)
    graph, planet = graph_of(field), field.world.planet
    walks = graph.edges[graph.edges["link"] == LinkKind.WALK]
    near = graph.nodes["conditions"]["blockers"].any(axis=1) | graph.nodes["elevated"]
    walks = walks[~walks["conditions"]["blockers"].any(axis=1) & ~near[walks["start"]] & ~near[walks["end"]]]
    fallen = of_kind(planet, PieceKind.FALLEN)
    walks = walks[
        lengths(graph.nodes["position"][walks["start"], np.newaxis] - planet.pieces["centre"][fallen[:6]]).min(axis=1)
        < 12.0
    ]
    waists = graph.nodes["position"] * (1.0 + 1.0 / planet.radius)
    hit = [ray(planet.collision, vec(waists[walk.start]), vec(waists[walk.end])).piece for walk in walks]
    assert len(hit) > 500
    assert not np.isin(hit, fallen).any()


def test_cover_that_has_gone_is_walked_through(field):
    wall, behind, before = light_wall(field)
    break_in(field, wall, 0.1)
    list(field.run(0.6))
    states = travel(field, send(field, before, behind), behind, 2.5)
    assert moves(states) <= {MoveKind.STEP_UP}
    foot = vec(field.world.planet.pieces[wall].centre)
    assert min(level_distance(foot, vec(state["position"])) for state in states) < 1.0


def test_duellists_on_the_brink_stay_on_it(field):
    quake(field)
    bots = [field.rival(place, other) for ends in leaps(field, 4) for place, other in (ends, ends[::-1])]
    for bot in bots:
        bot.behaviours = [behaviour for behaviour in bot.behaviours if isinstance(behaviour, Fight)]
    assert not falls_of(field, 10.0, *bots)


def test_rivals_that_are_shoved_off_a_brink_save_themselves_where_an_idle_player_falls(field):
    quake(field)
    ends, characters, fallen = leaps(field, 8), field.world.characters, []
    for is_bot in (False, True):
        add = field.rival if is_bot else field.person
        added = [add(place, place * 2.0 - other, team=1) for place, other in ends]
        slots = [bot.slot for bot in added] if is_bot else added
        for bot in field.bot_manager.bots.values():
            bot.behaviours = []
        list(field.run(0.5))
        for slot, (place, other) in zip(slots, ends, strict=True):
            speed = math.sqrt(length(other - place) / 2.0 / 0.045)  # which would come down half way across
            shove(characters[slot], unit(other - place) * speed, 0)
        list(field.run(7.0))
        fallen.append((lengths(characters["position"][slots]) < field.world.planet.radius - 8.0).mean())
    assert fallen[1] < 0.15 < 0.35 < fallen[0]


@pytest.mark.parametrize("depth", [0.0, 6.0])
def test_a_rival_that_falls_saves_itself_by_the_cable_and_a_grunt_cannot(field, depth):
    quake(field)
    planet, bots = field.world.planet, []
    chasms = planet.pieces[(planet.pieces["kind"] == PieceKind.PLATE) & (planet.pieces["quake"] > 0)]
    middles = [vec(centre) * (1.0 - depth / planet.radius) for centre in chasms["centre"]]
    middles = [
        middle for middle in middles if length(ray(planet.collision, middle * 1.1, ZERO).point) < planet.core + 1.0
    ]
    for middle in middles[:12]:
        bots.append(field.rival(middle, middle + tangent(ZERO, unit(middle)), team=1))
        bots[-1].behaviours = []
        store(field.world.characters[bots[-1].slot].position, middle)
    grunt = send(field, middles[12] * (1.0 - 3.0 / planet.radius), middles[12] * 2.0)
    list(field.run(6.0))
    heights = [length(field.position(bot.slot)) - planet.radius for bot in (*bots, grunt)]
    assert [height > -6.0 for height in heights] == [True] * len(bots) + [False]
    assert all(field.world.characters[bot.slot].mode == MoveMode.GROUND for bot in bots)


@pytest.mark.parametrize("toughness", [1.0, 0.0])
def test_a_bot_shoots_away_the_light_cover_that_its_enemy_runs_behind(toughness):
    stage = Stage().box((-2.0, 2.0), (0.0, 0.3), (FOOT, 2.5), Surface.CARD)
    field = field_on(stage)
    wall = field.world.planet.collision.states[0]  # a stage is all one piece
    wall.health = toughness * RULES.expedition.cover.health
    enemy, bot = field.person(stage.at(-6, 1.2), stage.at(9, 1.2)), field.rival(stage.at(0, -10), stage.at(0, 0))
    bot.behaviours, states = [behaviour for behaviour in bot.behaviours if isinstance(behaviour, ShootCover)], set()
    for _ in field.run(5.0):
        field.heal()
        field.world.commands[enemy].forward = STICK * (stage.local(field.position(enemy)).x < -0.5)
        states.add(bot.state)
    assert ("shooting cover away" in states) == bool(toughness)
    assert wall.health <= 0.0


def test_a_grunt_gives_up_cover_that_cracks(field):
    _, behind, before = light_wall(field)
    field.person(before, behind)
    (grunt,) = field.squad("grunt", ["Burst rifle"], [behind], before)
    for _ in field.run(2.5):
        field.heal()
    assert grunt.spot
    hidden_by = grunt.spot.cover
    break_in(field, hidden_by, 1.0)
    for _ in field.run(1.0):
        field.heal()
    assert hidden_by
    assert grunt.spot is None or grunt.spot.cover != hidden_by


def test_a_bot_sent_into_a_chasm_stops_at_its_edge(field):
    quake(field)
    bots = [send(field, start, (start + end) / 2.0) for start, end in leaps(field, 6)]
    assert not falls_of(field, 4.0, *bots)
