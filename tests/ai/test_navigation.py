import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from ai.bot import Personality
from ai.nav.build import build_graph
from ai.nav.clearance import level_distance
from ai.nav.search import MAX_EXPANSIONS, MoveAbilities, Path, find_path
from game.core.kernels import new_row
from game.core.vec import ZERO, store, vec
from game.sim.ai_debug import LinkKind
from game.sim.character.state import BoostPhase
from game.sim.combat.launch import add_bullet
from game.sim.net_state import Archetype, MoveMode
from game.tuning.traversal import MoveKind
from tests.ai.stages import FOOT, field_on, pen
from tests.support.drills.ai_field import Field, GoTo, generated, open_ground
from tests.support.scenes import AXES, PACKED_TUNING, TUNING, Stage


def send(field, start, goal, archetype="grunt"):
    (bot,) = field.squad(archetype, ["Burst rifle"], [start], goal)
    bot.behaviours = [GoTo(goal)]
    return bot


def travel(field, bot, goal, seconds):
    """Its state in each tick until it is there. Fails if it never is."""
    states = []
    for _ in field.run(seconds):
        states.append(field.world.characters[bot.slot].copy())
        if math.dist(field.position(bot.slot), goal) < 0.8 and states[-1]["mode"] == MoveMode.GROUND:
            return states
    pytest.fail(f"{math.dist(field.position(bot.slot), goal):.1f} m short after {seconds} s")


def moves(states):
    return {MoveKind(state["traversal"]["kind"]) for state in states if state["mode"] == MoveMode.TRAVERSE}


@pytest.mark.parametrize(
    ("height", "move"),
    [(0.45, MoveKind.STEP_UP), (1.0, MoveKind.MANTLE), (2.0, MoveKind.CLIMB), (3.0, MoveKind.CATCH)],
)
def test_a_bot_gets_onto_a_block_by_the_move_that_a_player_would_make_and_down_again(height, move):
    stage = Stage().box((-1.3, 1.3), (-1.3, 1.3), (FOOT, height))
    field, top, ground = field_on(stage), stage.at(0, 0, height), stage.at(3, -9)
    bot = send(field, ground, top)
    assert moves(travel(field, bot, top, 4.0)) == {move}
    bot.behaviours = [GoTo(ground)]
    travel(field, bot, ground, 3.0)


def test_a_low_pen_is_vaulted_and_a_high_one_is_known_to_be_closed():
    low, high = pen(Stage(), 4.0, 1.0), pen(Stage(), 4.0, 9.0)
    field = field_on(low)
    assert moves(travel(field, send(field, low.at(0, -10), low.at(0, 0)), low.at(0, 0), 4.0)) == {MoveKind.HURDLE}
    navigator = field_on(high).bot_manager.shared.navigator
    assert navigator.can_reach(high.at(0, -10), high.at(0, 10))
    assert navigator.can_reach(high.at(2, 2), high.at(-2, -2))
    assert not navigator.can_reach(high.at(0, -10), high.at(0, 0))
    assert not navigator.can_reach(high.at(0, -10), high.at(0, -10, 5))


def test_a_gap_between_tops_is_jumped():
    stage = Stage().box((-1.2, 1.2), (-1.2, 1.2), (FOOT, 3.0)).box((-1.2, 1.2), (3.2, 5.6), (FOOT, 3.8))
    field, goal = field_on(stage), stage.at(0, 4.4, 3.8)
    travel(field, send(field, stage.at(0, -8), goal), goal, 6.0)


def test_only_a_droid_reaches_a_tower():
    stage = Stage().box((-1.2, 1.2), (-1.2, 1.2), (FOOT, 5.0))
    field, start, top = field_on(stage), stage.at(0, -9), stage.at(0, 0, 5.0)
    navigator = field.bot_manager.shared.navigator
    assert (navigator.can_reach(start, top), navigator.can_reach(start, top, boosts=True)) == (False, True)
    states = travel(field, send(field, start, top, "droid"), top, 6.0)
    assert any(state["boost"]["phase"] == BoostPhase.THRUSTING for state in states)


def test_a_bot_knocked_off_a_link_plans_again_within_three_seconds():
    stage = Stage().box((-1.3, 1.3), (-1.3, 1.3), (FOOT, 2.0)).box((-4, 4), (-7.4, -7), (FOOT, 9.0))
    field, top = field_on(stage), stage.at(0, 0, 2.0)
    bot = send(field, stage.at(0, -4), top)
    me, route = field.world.characters[bot.slot], field.bot_manager.blackboards[bot.slot].route
    while me.mode != MoveMode.TRAVERSE:
        field.step()
    assert route.path.steps[route.next].link == LinkKind.MANTLE
    store(me.position, stage.at(0, -8.5, 0.5))
    me.mode, knocked = MoveMode.AIR, field.world.tick
    for _ in field.run(3.0):
        pass
    assert route.planned > knocked
    travel(field, bot, top, 4.0)


def test_a_bot_stranded_on_a_floating_rock_walks_off_it():
    stage = Stage().box((-3, 3), (-3, 3), (12.0, 13.0))
    field = field_on(stage)
    travel(field, send(field, stage.at(0, 0, 13.0), stage.at(0.5, 0.5)), stage.at(0.5, 0.5), 6.0)


@pytest.mark.parametrize("degrees", range(0, 180, 15))
def test_two_bots_pass_each_other_without_touching(degrees):
    stage, right, ahead = Stage(), 4 * math.sin(math.radians(degrees)), 4 * math.cos(math.radians(degrees))
    field, here, there = field_on(stage), stage.at(-right, -ahead), stage.at(right, ahead)
    first, second = send(field, here, there), send(field, there, here)
    assert min(field.distance(first.slot, second.slot) for _ in field.run(2.5)) > 0.7
    assert math.dist(field.position(first.slot), there) < 0.8


@pytest.mark.parametrize("shape", ["sphere", "cap"])
def test_a_hazard_is_walked_round_and_left(shape):
    stage = Stage()
    field, centre, goal = field_on(stage), stage.at(0, 0), stage.at(0, 16)
    hazards = field.bot_manager.shared.navigator.hazards
    getattr(hazards, shape)("fire", centre, 7.0)
    walker, sitter = send(field, stage.at(0, -16), goal), send(field, stage.at(1, 1), stage.at(1, 1.1))
    assert min(math.dist(state["position"], centre) for state in travel(field, walker, goal, 8.0)) > 6.5
    assert math.dist(field.position(sitter.slot), centre) > 7.0
    hazards.lift("fire")
    travel(field, sitter, stage.at(1, 1.1), 3.0)


def test_a_bot_runs_from_an_enemys_teapot():
    stage = Stage()
    field, spot = field_on(stage), stage.at(0, 0)
    bot = send(field, spot, stage.at(0, 0.1))
    add_bullet(field.world.combat, 0, 1, 2, 1, stage.at(1, 0, 0.5), stage.up * 9.0, field.world.packed_tuning)
    assert not any((events["target"] == bot.slot).any() and field.world.tick > 1 for events in field.run(3.2))
    assert field.world.bullets.count == 0


def test_a_search_stops_at_its_cap_and_leads_as_near_as_it_came():
    planet, navigator = generated(1)
    nodes, path = navigator.graph.nodes, new_row(Path)
    start = navigator.node_at(vec(planet.spawns[0].position))
    cut_off = np.flatnonzero(navigator.graph.regions[:, 0] != navigator.graph.regions[start, 0])
    goal = int(
        cut_off[np.argmin(np.abs(np.linalg.norm(nodes["position"][cut_off] - nodes[start].position, axis=1) - 30))]
    )
    traveller = MoveAbilities(Archetype.PLAYER.value, 1, -1, ZERO, 0.0, 0)
    expansions = find_path(path, navigator.workspace, navigator.hazards.table, start, goal, traveller, PACKED_TUNING)
    assert (expansions, path.whole) == (MAX_EXPANSIONS, False)
    assert level_distance(vec(path.steps[path.count - 1].position), vec(nodes[goal].position)) < 8.0


def test_every_spawn_and_zone_can_be_reached_on_foot():
    planet, navigator = generated(1)
    start = vec(planet.spawns[0].position)
    assert all(navigator.can_reach(start, vec(site.position)) for site in [*planet.spawns, *planet.zones])


def test_bots_reach_the_exact_antipodes_of_the_axis_points():
    planet, navigator = generated(1)
    with Field(planet, navigator) as field:
        bots = {}
        for axis in AXES:
            start = vec(navigator.graph.nodes[navigator.node_at(axis * planet.radius)].position)
            if goal := open_ground(planet, -start):
                bots[send(field, start, goal).slot] = goal
        for _ in field.run(45.0):
            pass
        assert len(bots) >= 4
        assert max(math.dist(field.position(slot), goal) for slot, goal in bots.items()) < 1.0


def test_a_swinger_crosses_between_zones_by_cable_and_loses_little_time():
    planet, navigator = generated(1)
    seconds, swung = {}, {}
    for swinging in (0.0, 1.0):
        with Field(planet, navigator) as field:
            start = vec(planet.zones[0].position)
            bot = field.rival(start, vec(planet.zones[1].position), personality=Personality(swinging=swinging))
            field.world.zones["owner"][0], modes = bot.team, []
            while not field.world.zones["progress"].any() and len(modes) < 40 * 60:
                field.step()
                modes.append(field.world.characters[bot.slot].mode)
            seconds[swinging], swung[swinging] = len(modes) / 60, modes.count(MoveMode.SWING) / 60
    assert swung[0.0] == 0.0
    assert swung[1.0] > 3.0
    assert seconds[1.0] < 1.15 * seconds[0.0] < 25.0


def test_a_bot_walks_off_a_top_from_which_no_link_leads_down():
    stage = Stage().box((-1, 1), (-1, 1), (FOOT, 6.0)).box((-8, 8), (-8, 8), (6.0, 6.4))
    field, goal = field_on(stage), stage.at(0, -20)
    travel(field, send(field, stage.at(0, 0, 6.4), goal), goal, 8.0)


@pytest.mark.parametrize("along", [-2.4, -1.2, 0.0, 0.6, 1.8])
def test_a_bot_reaches_a_goal_so_close_to_a_wall_that_it_only_just_fits(along):
    stage = Stage().box((-3.0, 3.0), (0.0, 0.5), (FOOT, 9.0))
    field, goal = field_on(stage), stage.at(along, -TUNING.movement.hull.radius - 0.01)
    bot = send(field, stage.at(along, -9), goal)
    list(field.run(3.0))
    assert math.dist(field.position(bot.slot), goal) < 0.55


def test_bots_that_share_a_turn_do_not_wait_a_turn_for_each_long_search():
    planet, navigator = generated(1)
    with Field(planet, navigator) as field:
        starts = [vec(place) for place in planet.spawns["position"][::25][:12]]
        bots = [field.rival(start, ZERO, team=1) for start in starts]
        for bot, start in zip(bots, starts, strict=True):
            bot.behaviours = [GoTo(-start)]
        routes, planned = [field.bot_manager.blackboards[bot.slot].route for bot in bots], {}
        for _ in field.run(1.5):
            planned = {number: field.world.tick for number, route in enumerate(routes) if route.path.count} | planned
    ticks = sorted(set(planned.values()))
    assert len(planned) == len(bots)
    assert len(ticks) > 1, "one tick's searches were not enough for all"
    assert ticks[1] - ticks[0] == 1


def test_a_graph_that_several_threads_built_is_the_one_that_a_single_thread_builds():
    planet, _ = generated(1)
    with ThreadPoolExecutor(1) as aside:
        alone, shared = aside.submit(build_graph, planet, PACKED_TUNING).result(), build_graph(planet, PACKED_TUNING)
    assert np.array_equal(alone.nodes, shared.nodes)
    assert np.array_equal(alone.edges, shared.edges)
