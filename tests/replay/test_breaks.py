"""Version 2: a planet that breaks, as it was at each tick."""

import json
import random
from collections import Counter
from contextlib import closing

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from game.planet.baked import biome_of
from game.planet.biome import biome_names, load_biome
from game.planet.breaking.breaks import of_kind
from game.planet.breaking.damage import damage_piece
from game.planet.breaking.pieces import PieceKind
from game.planet.bvh import FOREVER, tick_of
from game.replay.biomes import pack_biome, unpack_biome
from game.replay.container import ChunkKind, Unreadable, chunks_of
from game.replay.contents import Geometry, RoundHeader, decode, encode
from game.replay.planets import geometry_of, planet_from
from game.server.ai_interface import NullAi
from game.sim.expedition.cargo import deposit
from tests.support.omens import always
from tests.support.planets import planet_of
from tests.support.recordings import VERSION_1, VERSION_2, Audience, other_generation, recorded_match, tampered
from tests.support.stepper import GROUNDED

LIVE = json.loads(VERSION_2.with_suffix(".json").read_text())  # read from the world as it was being recorded


def census(planet):
    """How many solid triangles of each kind of piece exist."""
    states, pieces, tick = planet.collision.states, planet.collision.triangles["piece"], tick_of(planet.collision)
    present = (states["appears"] <= tick) & (tick < states["goes"])
    kinds = planet.pieces["kind"][pieces[np.flatnonzero(present[pieces])]]
    return dict(Counter(PieceKind(kind).name.lower() for kind in kinds.tolist()))


def schedule(planet):
    return planet.collision.states["appears"].tolist(), planet.collision.states["goes"].tolist()


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """A round with a prop that is shot away: its file, its world, the breaks known in each tick, and that prop."""
    path, known = tmp_path_factory.mktemp("replays") / "breaks.wfreplay", []
    with other_generation():
        omens = always("brittle_cover", "darkness", "no_checkpoints")
        match, recorder = recorded_match(path, controller=NullAi(), bots=2, round_seconds=8, omens=omens)
        match.watch = lambda _: known.append(schedule(match.world.planet))
        match.run(1.0)
        planet = match.world.planet
        prop = next(prop for prop in of_kind(planet, PieceKind.PROP) if planet.pieces[prop].toughness)
        damage_piece(planet.collision, prop, 1e6)
        match.run(7.5)
        recorder.close()
    return path, match.world, known, prop


def test_the_breaks_known_at_each_tick_are_those_of_the_live_world_in_any_order(recorded):
    path, _, known, prop = recorded
    assert known[0][1][prop] > known[70][1][prop] < 150
    audience, moments = Audience(path), range(len(known) - 1)
    with closing(audience.replay_player):
        for scene, later in zip(audience.ticks(), known[1:], strict=False):  # a frame reads one tick ahead
            assert schedule(scene.planet) == later
        for moment in [*moments[70:50:-1], *random.Random(1).sample(moments, 20)]:
            assert schedule(audience.at(moment).planet) == known[moment + 1]


def test_pieces_cliffs_and_omens_are_stored(recorded):
    path, world, _, _ = recorded
    audience = Audience(path)
    with closing(audience.replay_player):
        scene = audience.advance()
    planet, live = scene.planet, world.planet
    assert planet.collision.triangles.tobytes() == live.collision.triangles.tobytes()
    assert np.array_equal(planet.interior.colours, live.interior.colours)
    for name in live.pieces.dtype.names:
        assert planet.pieces[name] == pytest.approx(live.pieces[name], abs=1e-4)
    shown = [[(omen.title, omen.text, omen.pay) for omen in each.spec.omens] for each in (planet, live)]
    assert (shown[0], planet.core, scene.expedition.rules) == (shown[1], live.core, world.expedition.rules)
    assert len(scene.expedition.extraction_points.checkpoints) == 0


def test_a_file_that_is_cut_anywhere_has_the_breaks_of_all_that_it_plays(recorded, tmp_path):
    path, _, known, _ = recorded
    with path.open("rb") as file:
        chunks = list(chunks_of(file))
    first = next(index for index, chunk in enumerate(chunks) if chunk.kind == ChunkKind.SPAN)
    for chunk in chunks[first:-1]:
        (tmp_path / "cut").write_bytes(path.read_bytes()[: chunk.offset + chunk.stored + 5])
        audience = Audience(tmp_path / "cut")
        with closing(audience.replay_player):
            last = audience.playhead.last
            assert schedule(audience.at(last - 1).planet) == known[last]


def test_the_crew_and_an_early_departure_are_shown_after_any_seek(tmp_path):
    with other_generation():
        match, recorder = recorded_match(tmp_path / "early", controller=NullAi(), bots=4, round_seconds=60)
        world = match.world
        for slots in [2], [1, 0]:  # the last two in one segment
            match.run(2.0)
            for slot in slots:
                deposit(world, world.expedition, slot, boarding=True)
        match.run(1.0)
        world.end_tick = world.tick + 30
        match.run(GROUNDED.expedition.burst_seconds + 1.0)
        recorder.close()
    audience = Audience(tmp_path / "early")
    with closing(audience.replay_player):
        last = audience.replay_player.recording.rounds[0].end - 1
        frames = [audience.at(moment).expedition for moment in (last, 10, 280, 180, 360)]
    assert [frame.crew for frame in frames] == [[2, 1, 0], [], [2, 1, 0], [2], [2, 1, 0]]
    assert [frame.burst is None for frame in frames] == [False, True, True, True, False]
    assert (frames[0].burst, frames[0].departure, frames[0].timeline.end) == (1.0, world.end_tick, 3600)


def test_version_2_breaks_as_it_did_when_it_was_recorded():
    audience = Audience(VERSION_2)
    with closing(audience.replay_player):
        for moment in [*LIVE["moments"], *reversed(LIVE["moments"])]:
            planet = audience.at(int(moment)).planet
            assert census(planet) == LIVE["moments"][moment]
    assert [[omen.name, omen.title, omen.pay] for omen in planet.spec.omens] == LIVE["omens"]
    assert planet.core == LIVE["core"]


def test_in_version_1_nothing_breaks():
    audience = Audience(VERSION_1)
    with closing(audience.replay_player):
        planet = audience.at(480).planet
    assert (list(census(planet)), planet.collision.states["goes"].tolist(), planet.core) == (["bedrock"], [FOREVER], 0)
    assert biome_of(planet).landform == []


@pytest.mark.parametrize("name", biome_names())
def test_a_game_that_lacks_the_biome_gets_all_that_is_drawn_and_heard_of_it(name):
    biome = load_biome(name)
    restored = unpack_biome(pack_biome(biome), "from a mod")
    assert pack_biome(restored) == pack_biome(biome)
    assert (restored.sky, restored.motes, restored.landform) == (biome.sky, biome.motes, biome.landform)


@pytest.mark.parametrize("name", biome_names())
def test_the_checks_for_damage_pass_a_real_planet_of_every_biome(name):
    planet = planet_of(biome=name)
    header = RoundHeader(name, 1, 8, 1, first_tick=0, start_tick=0, end_tick=600, tuning=b"", rules=b"")
    restored = planet_from(decode(encode(geometry_of(planet)), Geometry), header)
    assert restored.collision.triangles.tobytes() == planet.collision.triangles.tobytes()


def test_what_this_release_cannot_use_of_a_biome_is_taken_from_its_own():
    frost = load_biome("frost")
    stored = msgspec.msgpack.decode(pack_biome(replace(frost, motes=replace(frost.motes, number=7))))
    stored["motes"]["rise"], stored["music"], stored["landform"] = float("nan"), "unheard", [{"kind": "unknown"}]
    restored = unpack_biome(msgspec.msgpack.encode(stored), "frost")
    assert (restored.motes, restored.music, restored.landform) == (replace(frost.motes, number=7), frost.music, [])


def with_a_hole(planet):
    corners = planet["terrain"]["corners"]
    planet["terrain"]["corners"] = corners[36:72] + corners[36:]


def with_last_piece(**values):
    def change(planet):
        columns = planet["pieces"]["columns"]
        for name, value in values.items():
            width = len(columns[name]) // planet["pieces"]["count"]
            columns[name] = columns[name][:-width] + np.full(width // 4, value, "<f4").tobytes()

    return change


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        (ChunkKind.PLANET, with_last_piece(support=99_999)),
        (ChunkKind.PLANET, with_last_piece(replaces=-1)),
        (ChunkKind.PLANET, with_last_piece(kind=1)),
        (ChunkKind.PLANET, with_last_piece(kind=200)),
        (ChunkKind.PLANET, with_last_piece(cosine=1.5)),
        (ChunkKind.PLANET, with_last_piece(radius=np.nan)),
        (ChunkKind.PLANET, with_last_piece(centre=0)),
        (ChunkKind.PLANET, lambda planet: planet["pieces"].update(count=5)),
        (ChunkKind.PLANET, lambda planet: planet.pop("pieces")),
        (
            ChunkKind.PLANET,
            lambda planet: planet["interior"].update(pieces=b"\xff" * len(planet["interior"]["pieces"])),
        ),
        (ChunkKind.PLANET, lambda planet: planet["paving"].update(pieces=b"\0")),
        (ChunkKind.PLANET, lambda planet: planet.update(core=400.0)),
        (ChunkKind.PLANET, lambda planet: planet.update(core=0.0)),
        (ChunkKind.PLANET, lambda planet: planet.update(props=planet["interior"])),
        (ChunkKind.PLANET, with_a_hole),
        (ChunkKind.PLANET, with_last_piece(replaces=0)),
        (ChunkKind.BREAKS, lambda chunk: chunk["notices"][0]["breaks"].append([99_999, 60])),
        (ChunkKind.BREAKS, lambda chunk: chunk["notices"][0]["breaks"].append([-1, 60])),
        (ChunkKind.VISIT, lambda header: header["omens"][0].update(pay=float("inf"))),
    ],
)
def test_impossible_pieces_and_breaks_are_damage(tmp_path, kind, change):
    (tmp_path / "bad").write_bytes(tampered(VERSION_2, kind, change))
    audience = Audience(tmp_path / "bad")
    with closing(audience.replay_player), pytest.raises(Unreadable, match="bad is damaged"):
        audience.advance()
