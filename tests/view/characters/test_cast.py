import itertools

import numpy as np
import pytest

from ai.profiles import load_profile
from game.core.arrays import face_normals
from game.protocol.cast import Outfit
from game.sim.net_state import MoveMode
from game.tuning.cast.wardrobe import CAST, HATS, character_of_rival
from game.tuning.skeleton import BONES, Part
from game.tuning.traversal import MoveKind
from game.view.characters.cast.costumes import COSTUMES, costume_mesh, hat_mesh
from game.view.characters.cast.hats import HAT_MODELS
from game.view.characters.outfits import strips_of_cast, worn_by
from game.view.characters.strips import strip_of
from game.view.characters.worn import HEADROOM
from tests.support.characters import HALF_LENGTHS, RADII
from tests.support.scenes import TUNING
from tests.support.screen import pixels
from tests.view.characters.test_renderer import SIZE, Studio, posed


@pytest.fixture
def studio(open_context):
    return Studio(open_context((SIZE, SIZE)))


def unarmed(**case):
    table = posed(case)
    table["bones"]["position"][:, Part.WEAPON] = 0.0
    return table


def test_the_data_and_the_models_agree_and_every_rival_looks_like_its_name():
    assert (list(COSTUMES), list(HAT_MODELS)) == (list(CAST), list(HATS))
    rivals = [rival.name for rival in load_profile("rival").rivals]
    assert sorted(rivals) == sorted(name for member in CAST.values() for name in member.rivals)
    assert len({character_of_rival(name) for name in rivals[:8]}) == 8  # a solo game has no twins
    assert [character_of_rival(name) for name in ("Dodo 12", "Statue")] == ["dodo", "alice"]


def test_a_strip_holds_each_triangle_once_and_faces_the_same_way():
    mesh = costume_mesh("hatter")
    points, owners = strip_of(mesh)
    corners = np.stack([points[:-2], points[1:-1], points[2:]], axis=1)
    corners[1::2] = corners[1::2, ::-1]
    is_real = (corners != np.roll(corners, 1, axis=1)).any(axis=2).all(axis=1)
    owners = owners[2:][is_real]
    assert sorted(owners) == list(range(len(mesh)))
    assert corners[is_real].mean(axis=1) == pytest.approx(mesh.centres[owners])
    assert (face_normals(corners[is_real]) * face_normals(mesh.corners[owners])).sum(axis=1).min() > 0.99
    assert len(strips_of_cast(False).texels) <= 65536  # all that OpenGL promises of a buffer texture


@pytest.mark.parametrize("character", CAST)
def test_each_part_fills_its_hitbox_and_limbs_stray_little(character):
    mesh, directions = costume_mesh(character), np.random.default_rng(1).normal(size=(300, 3))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    for part in range(BONES):
        extents = (mesh.corners[mesh.tags == part].reshape(-1, 3) @ directions.T).max(axis=0)
        excess = extents - RADII[part] - HALF_LENGTHS[part] * abs(directions[:, 2])
        assert excess.min() > -0.035, Part(part)
        assert excess.max() < (0.7 if part <= Part.HEAD else 0.14), Part(part)


def test_whatever_can_be_hit_is_drawn_and_most_of_what_is_drawn_can_be_hit(studio):
    hurdle = {"mode": MoveMode.TRAVERSE, "move": MoveKind.HURDLE, "running": 1, "progress": 120, "place": (0, 0, 0.5)}
    for case, place in ({}, (0, 6)), ({"velocity": (2, 7, 0), "gait": 50}, (6, 0)), (hurdle, (-4, -4)):
        studio.look_from(*place)
        table = unarmed(**case)
        outside = studio.outside_capsules(table)
        for character in CAST:
            drawn = studio.covered(table, outfit=Outfit(character))
            assert drawn[outside < -0.025].all(), character
            assert drawn[outside < 0.0].mean() > 0.96, character
            assert (outside[drawn] < 0.03).mean() > 0.68, character


@pytest.mark.parametrize("place", [(0, 22), (16, -16)])
def test_far_away_each_has_its_own_silhouette_and_shows_its_team(studio, place):
    """There a player is 55 pixels high, and has the low-detail mesh."""
    studio.look_from(*place)
    silhouettes = {}
    for character in CAST:
        blue, red = (studio.draw(unarmed(team=team), outfit=Outfit(character)) for team in (1, 2))
        silhouettes[character] = drawn = (blue != studio.sky).any(axis=2)
        assert ((red - blue) @ (1, 0, -1) > 150).sum() > 0.25 * drawn.sum(), character
    for (one, first), (other, second) in itertools.combinations(silhouettes.items(), 2):
        assert (first != second).sum() > 0.1 * (first | second).sum(), (one, other)


def test_every_hat_shows_on_every_character_and_raises_what_floats_above(studio):
    studio.look_from(2, 9)
    table = unarmed()
    for character in CAST:
        bare, headroom = studio.draw(table, outfit=Outfit(character)), HEADROOM[0]
        for hat in HATS:
            changed = (studio.draw(table, outfit=Outfit(character, hat)) != bare).any(axis=2)
            assert changed.sum() > 50, (character, hat)
            assert not changed[SIZE // 2 - 25 :].any(), (character, hat)
            assert HEADROOM[0] == pytest.approx(headroom + hat_mesh(hat).corners[..., 2].max())
    assert np.array_equal(studio.draw(table, outfit=Outfit("from a later release", "too")), studio.draw(table))


def test_a_mixed_crowd_is_drawn_as_each_alone_with_no_more_calls_than_one(studio):
    studio.look_from(0, 12)
    outfits = [Outfit("hatter", "cake"), Outfit("dodo"), Outfit("queen", "nest")]
    cases = [{"place": (1.5 * number - 1.5, 0, 0)} for number in range(3)]

    def draws():
        return len(studio.context.scene.find_all_matches("**/+GeomNode"))

    alone = [studio.covered(posed(case), outfit=outfit) for case, outfit in zip(cases, outfits, strict=True)]
    assert draws() == 2  # the player and the weapon
    studio.character_renderer.show_posed(posed(*cases), worn_by(enumerate(outfits)), TUNING, studio.eye)
    assert ((pixels(studio.context) != studio.sky).any(axis=2) != np.any(alone, axis=0)).sum() < 10
    assert draws() == 2
