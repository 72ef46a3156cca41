import subprocess
import sys

import numpy as np
import pytest

from game.core.shapes import icosphere
from game.core.vec import Vec3, cross, unit
from game.sim.net_state import Action, Archetype, MoveMode
from game.tuning.skeleton import BONES, PARTS, Part
from game.tuning.traversal import MoveKind
from game.tuning.weapons import WeaponModel
from game.view.characters.meshes import character_mesh, plain_mesh
from game.view.characters.renderer import CharacterRenderer
from game.view.characters.weapon_visuals import muzzle_of
from game.view.render.geoms import shape_node
from game.view.render.palette import TEAM_COLOURS
from tests.support.characters import HALF_LENGTHS, RADII, capsule_ends, net_state_on, scene_of, shown
from tests.support.scenes import TUNING, Stage
from tests.support.screen import pixels

PATCH = Stage(size=6.0)
SOLID = PATCH.collision()
ARCHETYPES = range(Archetype.DUMMY, len(TUNING.species.rows))
SIZE, FOV = 360, 30.0


def posed(*cases):
    return shown([net_state_on(PATCH, **case) for case in cases], SOLID)


def at_a_players_height(table):
    positions, root = table[0].bones["position"], table[0].root
    positions[:, :3], positions[:, 3] = root + (positions[:, :3] - root) / (1.0 + positions[0, 3]), 0.0


class Studio:
    """A square image of characters against the sky."""

    def __init__(self, context):
        self.context, self.character_renderer = context, CharacterRenderer(context, context.scene)
        self.look_from(0, 5)

    def look_from(self, right, forward):
        self.eye = PATCH.at(right, forward, 1.0)
        self.forward = unit(PATCH.at(0, 0, 1.0) - self.eye)
        self.right = unit(cross(self.forward, PATCH.up))
        self.context.place_camera(self.eye, self.forward, PATCH.up, FOV, 0.0)
        self.sky = self.draw(posed())

    def draw(self, characters, **options):
        self.character_renderer.show(scene_of(characters, self.eye, self.forward, **options))
        return pixels(self.context)

    def covered(self, characters, **options):
        return (self.draw(characters, **options) != self.sky).any(axis=2)

    def rays(self):
        """The direction through each pixel."""
        across = ((np.arange(SIZE) + 0.5) / SIZE * 2 - 1) * np.tan(np.radians(FOV / 2))
        up = cross(self.right, self.forward)
        rays = np.array(self.forward) + across[None, :, None] * self.right - across[:, None, None] * up
        return rays / np.linalg.norm(rays, axis=2, keepdims=True)

    def misses(self, points):
        """By how much each pixel's ray misses the nearest of some points."""
        offsets = np.reshape(points, (-1, 3)) - self.eye
        return np.sqrt(np.maximum((offsets**2).sum(axis=1) - (self.rays() @ offsets.T) ** 2, 0.0)).min(axis=2)

    def outside_capsules(self, table):
        lower, upper = capsule_ends(table)
        spines = np.linspace(lower[0], upper[0], 12, axis=1)
        radii = [shape.radius for shape in TUNING.bodies[table[0].net_state.archetype].rig.shapes]
        return np.min([self.misses(spine) - radius for spine, radius in zip(spines, radii, strict=True)], axis=0)


@pytest.fixture
def studio(open_context):
    return Studio(open_context((SIZE, SIZE)))


@pytest.mark.parametrize("archetype", ARCHETYPES)
def test_the_drawn_silhouette_is_that_of_the_capsules(studio, archetype):
    cases = [
        {},
        {"velocity": (2, 7, 0), "gait": 50, "pitch": 30},
        {"crouch": 31, "lean": -31},
        {"mode": MoveMode.TRAVERSE, "move": MoveKind.HURDLE, "running": 1, "progress": 120, "place": (0, 0, 0.5)},
    ]
    for case, place in zip(cases, ((0, 5), (5, 0), (-2, -4.5), (-4, 3)), strict=True):
        studio.look_from(*place)
        table = posed({"archetype": archetype, **case})
        at_a_players_height(table)
        table["bones"]["position"][:, Part.WEAPON] = 0.0  # out of sight: it is never hit
        drawn, outside = studio.covered(table), studio.outside_capsules(table)
        assert drawn[outside < -0.025].all()
        assert drawn[outside < 0.0].mean() > 0.96
        assert (outside[drawn] < 0.03).mean() > 0.96
        assert outside[drawn].max() < 0.12


@pytest.mark.parametrize("place", [(0, 5), (5, 0), (-2, -4.5)])
def test_a_distant_player_has_half_the_triangles_and_nearly_the_same_silhouette(studio, place):
    studio.look_from(*place)
    table = posed({"velocity": (2, 7, 0), "gait": 50})
    table["bones"]["position"][:, Part.WEAPON] = 0.0
    detailed = studio.draw(table)
    studio.context.plain_beyond = 4.0
    drawn, outside = studio.covered(table), studio.outside_capsules(table)
    assert not np.array_equal(studio.draw(table), detailed)
    assert drawn[outside < -0.035].all()  # two pixels, where it first shows
    assert drawn[outside < 0.0].mean() > 0.88
    assert (drawn != (detailed != studio.sky).any(axis=2)).sum() < 0.12 * drawn.sum()
    mesh = character_mesh("astronaut", TUNING.skeleton)
    assert len(plain_mesh(mesh)) < 0.55 * len(mesh)


@pytest.mark.parametrize("archetype", ARCHETYPES)
def test_each_part_fills_its_capsule_and_strays_little(archetype):
    mesh = character_mesh(TUNING.species.rows[archetype].model, TUNING.skeleton)
    directions = np.random.default_rng(1).normal(size=(500, 3))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    for part in range(BONES):
        extents = (mesh.corners[mesh.tags == part].reshape(-1, 3) @ directions.T).max(axis=0)
        excess = extents - RADII[part] - HALF_LENGTHS[part] * abs(directions[:, 2])
        assert excess.min() > -0.03, Part(part)
        assert excess.max() < 0.13, Part(part)
        assert abs(excess).mean() < 0.05, Part(part)


def test_every_muzzle_is_at_the_end_of_its_drawn_weapon(studio):
    studio.look_from(9, 0)
    cases = [{"weapon": index} for index in range(len(TUNING.weapons.weapons))]
    blade = [weapon.model for weapon in TUNING.weapons.weapons].index(WeaponModel.BLADE)
    for case in (*cases, {"weapon": blade, "action": Action.CUT, "action_progress": 128}):
        table = posed(case)
        muzzle = muzzle_of(table[0], TUNING.weapons.weapons[case["weapon"]].model)
        row, column = np.unravel_index(studio.misses(muzzle).argmin(), (SIZE, SIZE))
        rows, columns = np.nonzero(studio.covered(table))
        assert abs(columns.max() - column) <= 5  # a sharp tip is thinner than a pixel
        assert abs(rows[columns >= columns.max() - 1].mean() - row) <= 3


def test_what_was_uploaded_is_what_was_shown(studio):
    table = posed({"crouch": 9}, {"archetype": Archetype.ABSENT}, {"place": (1, 0, 0), "archetype": Archetype.DUMMY})
    studio.draw(table, ghost=posed({}), ghost_opacity=0.5)
    texture = studio.character_renderer._bones._texture
    uploaded = np.frombuffer(texture.get_ram_image(), table["bones"].dtype, 2 * PARTS).reshape(2, PARTS)
    for field in ("position", "rotation"):
        assert np.array_equal(uploaded[field], table["bones"][field][[0, 2]])


def test_a_crowd_is_drawn_as_each_would_be_alone(studio):
    cases = [
        {"place": (-0.9, 0, 0), "weapon": 1},
        {"place": (0, 0, 0), "archetype": Archetype.DUMMY, "weapon": 3},
        {"place": (0.9, 0, 0), "crouch": 31},
    ]
    alone = np.any([studio.covered(posed(case)) for case in cases], axis=0)
    assert (studio.covered(posed(*cases)) != alone).sum() < 10
    assert not studio.covered(posed({"archetype": Archetype.ABSENT}, {"archetype": 7})).any()


def test_the_player_fades_and_the_ghost_is_translucent(studio):
    table, nobody = posed({}), posed()

    def contrast(characters, **options):
        return abs(studio.draw(characters, **options) - studio.sky).sum()

    assert contrast(table, own_opacity=0.4) == pytest.approx(0.4 * contrast(table), rel=0.05)
    assert contrast(table, own_opacity=0.0) == 0
    assert contrast(posed({"archetype": Archetype.ABSENT}, {}), own_opacity=0.0) > 0
    full = contrast(nobody, ghost=table, ghost_opacity=1.0)
    assert contrast(nobody, ghost=table, ghost_opacity=0.3) == pytest.approx(0.3 * full, rel=0.15)
    assert contrast(nobody, ghost=table, ghost_opacity=0.0) == 0


def test_characters_wear_their_team_flash_when_hurt_and_shimmer_while_protected(studio):
    blue, red = (studio.draw(posed({"team": team})) for team in (1, 2))
    dyed = (blue != red).any(axis=2)
    assert dyed.sum() > 2000
    assert (blue[dyed].mean(axis=0).argmax(), red[dyed].mean(axis=0).argmax()) == (2, 0)
    assert studio.draw(posed({"flinch": 31}))[dyed].mean() > blue[dyed].mean() + 80
    before = studio.draw(posed({"protected": 1}))
    studio.context.place_camera(studio.eye, studio.forward, PATCH.up, FOV, 0.3)
    assert abs(pixels(studio.context) - before)[dyed].mean() > 5


def test_an_outline_shows_a_hidden_player_in_team_colour_and_leaves_one_in_sight_alone(studio):
    table = posed({"team": 2})
    plain, silhouette = studio.draw(table), studio.covered(table)
    studio.character_renderer.show_outlines(True)
    assert np.array_equal(studio.draw(table), plain)

    shape_node("screen", icosphere(2).moved(*PATCH.at(0, 2.8, 1.0)).painted(0x404040)).reparent_to(studio.context.scene)
    outlined = studio.draw(table)
    studio.character_renderer.show_outlines(False)
    red, green, _ = (outlined - studio.draw(table)).transpose(2, 0, 1)
    assert (red > green + 20)[silhouette].mean() > 0.95
    assert (red != 0)[~silhouette].sum() < 20


def test_teams_have_distinct_colours():
    colours = [Vec3(*TEAM_COLOURS[team, :3]) for team in range(1, 17)]
    assert min(np.linalg.norm(a - b) for index, a in enumerate(colours) for b in colours[:index]) > 0.2
    assert min(max(colour) - min(colour) for colour in colours) > 0.4


def test_the_packing_needs_no_panda3d():
    check = "import sys, game.view.characters.packing; sys.exit('panda3d' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
