"""Springs, geysers, ice, lava, tides and pockets are seen, heard and taught before they act."""

from dataclasses import replace

import numpy as np
import pytest

from game.client.surroundings import Surroundings
from game.core.vec import X_AXIS, length, tangent, unit, vec
from game.planet.breaking.breaks import break_pieces, intact, plates_under
from game.planet.catalogue import catalogue_of
from game.planet.planet import Surface
from game.sim.character.footing import VentPhase
from game.sim.net_state import VELOCITY_STEPS, MoveMode
from game.sim.surface_sites import ground_samples, prop_tops
from game.view.effects.geothermal import GeothermalEffects
from game.view.effects.pockets import PocketEffects
from game.view.hud.lessons import LESSONS, READING_SECONDS, Lessons
from game.view.hud.notices.board import Notices
from game.view.hud.panels.pocket_signs import PocketSigns
from game.view.input.bindings import load_bindings
from game.view.input.labels import label_keys
from game.view.window import open_settings
from tests.support.planets import planet_of, pockets_of
from tests.view.audio.test_cues import Listener


def beside(biome, surface):
    """A listener whose camera is 3 m from a place of that surface, and the place."""
    ear, planet = Listener(), intact(planet_of(biome=biome))
    sites = ground_samples(planet, surface, 3.5) if surface >= Surface.ICE else prop_tops(planet, surface)
    place = vec(sites.positions[0])
    eye = place + unit(place) * 2.0 + tangent(X_AXIS, unit(place)) * 2.2
    ear.scene.planet, ear.scene.viewpoint = planet, replace(ear.scene.viewpoint, position=eye)
    return ear, place


class Recorder:
    """Stands in for the particles and the canvas."""

    width, height = 1280, 720

    def __init__(self):
        self.calls = []

    def emit(self, spray, _colour, position, *_):
        self.calls.append((spray, position))

    def wave(self, *_):
        pass

    def stamp(self, _paint, _x, _y, text):
        self.calls.append(text)


def test_every_geyser_is_found_at_its_mouth():
    planet = planet_of(biome="ember")
    geysers = planet.placements[np.isin(planet.placements["model"], catalogue_of("ember").variants("geyser"))]
    tops = prop_tops(planet, Surface.VENT)
    assert len(geysers) > 50
    assert tops.pieces.tolist() == geysers["piece"].tolist()
    assert np.linalg.norm(tops.positions - geysers["position"], axis=1) == pytest.approx(0.58, abs=0.05)


def test_a_geyser_steams_and_gurgles_before_it_erupts_and_stops_once_it_has_gone():
    ear, place = beside("ember", Surface.VENT)
    particles, surroundings, seen = Recorder(), Surroundings(), {}
    effects = GeothermalEffects(particles)
    for tick in range(0, 480, 6):
        ear.scene.planet_tick, particles.calls = tick, []
        vent, started = surroundings.vents(ear.scene, 4.0)[0], ear.hears()
        effects.draw(ear.scene, tick / 60)
        thrusts, sounds = seen.setdefault(vent.phase, ({0.0}, set()))
        thrusts |= {spray.thrust for spray, position in particles.calls if position == place}
        sounds |= set(started)
    assert 0.0 == max(seen[VentPhase.RESTING][0]) < max(seen[VentPhase.WARNING][0]) < max(seen[VentPhase.ERUPTING][0])
    assert "geyser_gurgle" in seen[VentPhase.WARNING][1]
    assert "geyser_roar" in seen[VentPhase.ERUPTING][1]

    ear.scene.planet.collision.states["goes"][prop_tops(ear.scene.planet, Surface.VENT).pieces[0]] = 300
    assert surroundings.vents(ear.scene, 4.0) == []


def test_lava_is_heard_and_smokes():
    (ear, _), particles = beside("ember", Surface.LAVA), Recorder()
    assert "lava" in ear.hears()
    GeothermalEffects(particles).draw(ear.scene, 1.0)
    lava = ground_samples(ear.scene.planet, Surface.LAVA, 3.5).positions.tolist()
    assert any(list(position) in lava for _, position in particles.calls)


def test_the_kettle_sings_and_the_tide_is_taught_before_it_rises():
    ear, _ = beside("tea", Surface.TEA)
    tide, heard = ear.scene.tuning.surfaces.tide, []
    for seconds in (1.0, tide.low_seconds - 1.0, tide.low_seconds + 1.0):
        ear.scene.planet_tick = seconds * 60
        heard.append((ear.hears(), LESSONS["tide"].applies(ear.scene, Surroundings())))
    assert heard == [([], False), (["kettle"], True), (["surge"], True)]


def test_whoever_passes_through_a_pocket_is_heard_once_and_raises_chalk():
    (ear, _), particles = beside("billiards", Surface.POCKET), Recorder()
    planet, effects = ear.scene.planet, PocketEffects(particles)
    pocket = min(pockets_of(planet), key=lambda mouth: length(mouth - ear.scene.viewpoint.position))
    assert ear.hears() == []
    ear.scene.characters[1].root[:] = pocket - unit(pocket) * 4.0
    assert [ear.hears(), ear.hears()] == [["potted"], []]
    effects.draw(ear.scene, 1.0)
    assert any(length(position - pocket) < 0.1 for _, position in particles.calls)


def test_the_map_numbers_pockets_in_pairs_until_one_of_a_pair_goes():
    (ear, _), signs = beside("billiards", Surface.POCKET), PocketSigns()
    pockets = sorted(signs.open_pockets(ear.scene), key=lambda pocket: pocket[1])
    assert [number for _, number in pockets] == [1, 1, 2, 2, 3, 3]
    assert length(pockets[0][0] + pockets[1][0]) < 0.3
    break_pieces(ear.scene.planet, plates_under(ear.scene.planet, np.array([pockets[0][0]])), 15)
    ear.scene.planet_tick = 15
    assert sorted(number for _, number in signs.open_pockets(ear.scene)) == [2, 2, 3, 3]


def test_loose_squares_are_taught_near_one():
    ear, planet = Listener(), planet_of(biome="chessboard")
    square = vec(planet.pieces["centre"][planet.pieces["loose"] != 0][0])
    ear.scene.planet, ear.scene.viewpoint = planet, replace(ear.scene.viewpoint, position=square * 1.03)
    assert LESSONS["loose_squares"].applies(ear.scene, Surroundings())
    ear.scene.viewpoint.position = vec(planet.zones[0].position)
    assert not LESSONS["loose_squares"].applies(ear.scene, Surroundings())


def test_a_bounce_is_heard_even_if_no_snapshot_has_the_touchdown():
    ear, place = beside("meadow", Surface.SPRING)
    other, heard = ear.scene.characters[1], []
    other.root[:], other.net_state.mode = place + unit(place) * 0.4, MoveMode.AIR
    for climb in (-15.0, -16.0, 16.5, 16.0):
        state = other.net_state
        state.velocity_x, state.velocity_y, state.velocity_z = np.rint(np.array(unit(place)) * climb * VELOCITY_STEPS)
        heard.append(ear.hears())
    assert heard == [[], [], ["bounce"], []]


@pytest.mark.parametrize(
    ("biome", "surface", "names"),
    [
        ("meadow", Surface.SPRING, {"springcap"}),
        ("ember", Surface.VENT, {"geyser"}),
        ("ember", Surface.LAVA, {"lava"}),
        ("frost", Surface.ICE, {"chute", "lake"}),
        ("tea", Surface.TEA, {"tea"}),
        ("billiards", Surface.POCKET, {"pocket"}),
        ("billiards", Surface.CUSHION, {"cushion"}),
    ],
)
def test_a_lesson_is_shown_near_its_surface_and_only_once(tmp_path, biome, surface, names):
    ear, _ = beside(biome, surface)
    labels, path = label_keys(load_bindings()), tmp_path / "settings.toml"

    def taught(scene):
        settings, notices, frames = open_settings(path), Notices(), 0
        lessons = Lessons(settings)
        for second in range(round(READING_SECONDS) * len(LESSONS)):
            lessons.follow(notices, scene, labels, second, 1.0)
            frames += notices.choose(second) is not None
        settings.close()
        return set(settings.current.hints_obeyed), frames

    in_orbit = replace(ear.scene, viewpoint=replace(ear.scene.viewpoint, position=X_AXIS * 300.0))
    assert taught(in_orbit) == (set(), 0)
    learnt, frames = taught(ear.scene)
    assert learnt & names
    assert frames == (READING_SECONDS + 1) * len(learnt)
    assert taught(ear.scene) == (learnt, 0)
