import numpy as np
import pytest
from msgspec.structs import replace

from game.client.app.destinations import Joining
from game.protocol.cast import Award, Deeds, Outfit
from game.view.menus.wardrobe.portrait import PortraitView
from game.view.window import open_settings
from tests.support.screen import pixels
from tests.view.menus.rig import Rig


@pytest.fixture
def rig(context, tmp_path):
    rig = Rig(context, tmp_path)
    rig.run()
    return rig


def did(rig, **deeds):
    rig.app.logbook.begin_planet()
    rig.app.logbook.note([Deeds(deeds, deeds)])
    rig.run()


def test_mouse_keys_and_pad_choose_a_character_and_it_is_kept(rig):
    rig.keys("arrow_right", "arrow_right")
    rig.pad("dpad_left")
    assert rig.menu_context.portrait.outfit == rig.app.outfit == Outfit("hatter")
    rig.click("Character", "The Dodo")
    rig.keys("arrow_up")
    assert (rig.menu_context.portrait.outfit, rig.app.outfit) == (Outfit("march_hare"), Outfit("dodo"))
    rig.pad("dpad_left", "face_a", "face_b")
    assert open_settings(rig.path).current.character == "queen"
    assert "The Queen of Hearts" in rig.said


def test_a_hat_can_be_tried_on_but_is_worn_only_once_its_feat_is_done(rig):
    did(rig, birds=37)
    rig.click("Character", "Hats", "Nest")
    assert {"Fell 100 billiard birds", "37 / 100"} <= set(rig.said)
    assert (rig.menu_context.portrait.outfit.hat, rig.app.outfit.hat) == ("nest", "none")
    rig.settings.change(hat="nest")  # as by editing the file
    did(rig, birds=62)
    assert rig.app.outfit.hat == "none"
    did(rig, birds=1)
    assert rig.app.outfit.hat == "nest"
    rig.click("No hat", "Records")
    assert rig.app.outfit.hat == "none"
    assert rig.said["62"][1] == rig.said["100"][1] == rig.said["Most birds felled on a planet"][1]


def test_a_name_in_the_settings_is_read_as_typed_and_a_wrong_one_is_explained(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text('character = "White Rabbit"\nhat = "Fez"\n')
    settings = open_settings(path)
    assert (settings.current.character, settings.current.hat) == ("white_rabbit", "none")
    assert "party_hat" in settings.problem


def test_a_record_is_announced_once_and_the_results_show_awards_records_and_hats(rig):
    did(rig, birds=12)
    expedition = rig.land(Joining("hatter"))
    assert "A new personal record" not in rig.said  # the first of its kind beats nothing
    did(rig, birds=13)
    assert "Your best was 12" in rig.words
    rig.app.logbook.note([Deeds({"birds": 14}, {"birds": 1})])
    rig.run(15.0)
    assert "A new personal record" not in rig.said
    rig.app.logbook.note([Deeds({"boarded": 1}, {"boarded": 1})])
    rig.finish_planet()
    expedition.results = replace(expedition.results, awards=[Award("Pendulum", "Zoë", 3, "swung 300 m")])
    rig.run()
    assert {"★ Pendulum", "swung 300 m", "New hat: Party hat", "New record: most birds felled 14"} <= set(rig.said)
    rig.click("Wear it")
    assert rig.app.outfit.hat == "party_hat"


def test_the_portrait_turns_in_its_place_and_goes_with_its_page(rig):
    view, portrait, bare = PortraitView(rig.context), rig.menu_context.portrait, pixels(rig.context)

    def drawn(portrait, now):
        view.show(portrait, rig.canvas, now)
        return (pixels(rig.context) != bare).any(axis=2)

    front, side = drawn(portrait, 0.0), drawn(portrait, 3.0)
    rows, columns = np.nonzero(front | side)
    scale = rig.canvas.height / len(bare)
    assert all(portrait.place.holds((pick(columns) * scale, pick(rows) * scale)) for pick in (min, max))
    assert (front != side).sum() > 0.2 * front.sum() > 400
    assert not drawn(None, 4.0).any()
