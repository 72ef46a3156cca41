import math
from collections import Counter

import msgspec
import pytest

from ai.director import AiDirector
from ai.profiles import FOLDER, AiProfile
from game.core.errors import BadSettings
from game.core.reading.structs import load
from game.server.app.warm_up import warm_up
from game.server.settings import ServerSettings
from game.sim.ai_debug import AiDebugState
from game.sim.limits import MAX_SEATS
from game.sim.net_state import Archetype, MoveMode
from game.sim.rules.spawning import add_character, remove_character
from game.sim.step import step
from game.sim.world import World
from netcode.jit.decorators import compiled_count
from tests.support.planets import planet_of
from tests.support.scenes import ARCHETYPES, TUNING
from tests.support.stepper import RULES, Match


def begun(npcs=1.0, **spec):
    world, director = World(planet_of(**spec), TUNING, 0, None), AiDirector(npcs)
    director.begin(world)
    return world, director


def play(world, director, ticks, bots=()):
    for _ in range(ticks):
        director.think(world, bots)
        world.events.count = 0
        step(world)


def census(world):
    return Counter(world.characters["archetype"][world.active_slots].tolist())


@pytest.mark.parametrize(("scale", "grunts", "droids"), [(1.0, 12, 4), (0.0, 0, 0), (100.0, 86, 28)])
def test_the_scale_sets_the_spawner(scale, grunts, droids):
    world, _ = begun(scale)
    assert (census(world)[ARCHETYPES["grunt"]], census(world)[ARCHETYPES["droid"]]) == (grunts, droids)
    assert bool(len(world.flocks)) == bool(scale)


def test_the_practice_range_has_only_dummies():
    world, director = begun(practice=True)
    assert set(census(world)) == {Archetype.DUMMY}
    assert director.inspect(world, MAX_SEATS) is None


@pytest.mark.parametrize("arguments", [{"npcs": -1.0}, {"npcs": math.nan}, {"skill": "brutal"}])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(ValueError, match="must be"):
        AiDirector(**arguments)


def test_a_misspelt_behaviour_names_its_file(tmp_path):
    path = tmp_path / "grunt.toml"
    path.write_text((FOLDER / "grunt.toml").read_text().replace('"flank"', '"flunk"'))
    with pytest.raises(BadSettings, match=r"grunt\.toml.*flunk"):
        load(path, AiProfile)


def test_a_fallen_npc_is_replaced_later_and_far_from_players_and_rivals_come_and_go():
    world, director = begun(0.07)
    add_character(world, 0, Archetype.PLAYER, 1)
    play(world, director, 30, [0])
    assert director.inspect(world, 0).state.startswith("capturing")
    remove_character(world, 0)
    play(world, director, 1)
    assert director.inspect(world, 0) is None

    add_character(world, 0, Archetype.PLAYER, 1)
    world.characters[0].position[:] = world.characters[MAX_SEATS].position
    world.characters[0].vitals.protection, world.characters[MAX_SEATS].mode = 10_000, MoveMode.DEAD
    play(world, director, 38 * 60)
    assert not census(world)[ARCHETYPES["grunt"]]
    while not census(world)[ARCHETYPES["grunt"]]:
        play(world, director, 1)
        assert world.tick < 45 * 60
    assert math.dist(world.characters[0].position, world.characters[MAX_SEATS].position) > 40.0


def test_rivals_play_a_match_without_compiling_and_every_debug_state_can_be_sent():
    warm_up(ServerSettings(), TUNING, RULES, AiDirector())
    compiled, director = compiled_count(), AiDirector()
    # A short round, so that the rivals soon stop keeping out of each other's way.
    match, states = Match(controller=director, bots=8, seed=1, round_seconds=60), set()
    for _ in range(25):
        match.run(1.0)
        for slot in director.bot_manager.bots:
            mind = msgspec.msgpack.decode(
                msgspec.msgpack.encode(director.inspect(match.world, slot)), type=AiDebugState
            )
            states.add(mind.state)
    assert compiled_count() == compiled
    assert {"capturing", "duelling", "in cover", "patrolling", "guarding"} <= states
    assert sum(tally.kills for tally in match.world.scores.values()) > 0
    assert len({director.bot_name(slot) for slot in range(24)}) == 24
