"""A host's tuning folder."""

import pytest
from msgspec.structs import fields, replace

from game.core.errors import BadSettings
from game.server.ai_interface import NullAi
from game.tuning.loading import FOLDER
from game.tuning.overrides import Overrides
from game.tuning.tuning import Tuning
from tests.support.folders import copy_folder
from tests.support.scenes import TUNING
from tests.support.stepper import RULES, Match


def overrides(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.toml").write_text(text, "utf-16", newline="\r\n")
    return Overrides(folder)


def test_a_partial_file_changes_its_values_and_no_others(tmp_path):
    changed = overrides(tmp_path, movement="[air]\ngravity = 9", weapons='[weapons."Cone gun".bullet]\ndamage = 1')
    rifle, cone, *rest = TUNING.weapons.weapons
    assert changed.tuning() == replace(
        TUNING,
        movement=replace(TUNING.movement, air=replace(TUNING.movement.air, gravity=9.0)),
        weapons=replace(TUNING.weapons, weapons=[rifle, replace(cone, bullet=replace(cone.bullet, damage=1.0)), *rest]),
    )
    assert (changed.rules(), changed.camera()) == (RULES, None)


def test_a_folder_typed_freely_gives_what_a_clean_one_does(tmp_path):
    clean = overrides(
        tmp_path,
        weapons='[weapons."Cone gun"]\nmode = "burst"\nmagazine = 5\nbullet.damage = 20.0',
        species="[grunt]\nhealth = 70.5",
    ).tuning()
    typed = overrides(
        tmp_path,
        weapons='[Weapons.cone gun]\nmode: Burst\nmagazine = 5.0;\nbullet.damage = "20.0"',
        species="[Grunt]\nHealth 70,5",
    ).tuning()
    assert typed == clean != TUNING


def test_a_copy_of_the_whole_folder_changes_nothing_and_every_file_in_it_has_a_reader(tmp_path):
    copy = Overrides(copy_folder(FOLDER, tmp_path / "Jürgen 游戏"))
    assert (copy.tuning(), copy.rules()) == (TUNING, RULES)
    elsewhere = {
        "boss",
        "danger",
        "pacing",
        "expedition",
        "upgrades",
        "camera",
        "watching",
        "dummies",
        "garrison",
        "lobby",
    }  # a new file must be given a way to its users too
    assert {path.stem for path in FOLDER.iterdir()} == {field.name for field in fields(Tuning)} | elsewhere


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"movement": "[air]\ngravty = 9"}, r"movement\.toml.*`gravty`.*`air`.*Did you mean `gravity`"),
        ({"movement": "air = 9"}, r"movement\.toml.*`air`"),
        ({"weapon": ""}, r"weapon\.toml.*Did you mean `weapons\.toml`"),
        ({"weapons": "[weapons.blades]\ninterval = 1"}, r"weapons\.toml, line 1.*`blades`.*Did you mean `Blade`"),
        ({"weapons": "[weapons.Blade]\n\nmagazine = -1"}, r"weapons\.toml, line 3.*`weapons.Blade.magazine` must"),
        ({"weapons": "[weapons.Blade]\ndamage = 1"}, r"line 2.*belongs under \[weapons.bullet\]"),
        ({"weapons": "[weapons.Blade.blade]\ncut_seconds = 9"}, r"line 1.*In `weapons.Blade`, `interval` must last"),
        ({"species": "[grunt]\nhealth = 0"}, r"species\.toml, line 2.*`grunt.health` must be a number from"),
        ({"species": "[grnt]\nhealth = 1"}, r"species\.toml, line 1.*`grnt` needs `model`. Or did you mean `grunt`"),
        ({"watching": "zoom_notch = 2"}, "a host cannot change it"),
        ({}, "has none of these files"),
    ],
)
def test_a_mistake_names_the_file_and_the_nearest_name(tmp_path, files, words):
    with pytest.raises(BadSettings, match=words) as caught:
        overrides(tmp_path, **files).tuning()
    assert str(FOLDER) not in str(caught.value)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("weapons", '[weapons."Needle repeater"]\ninterval = 0.01', "Needle repeater.*60 times a second.*`interval`"),
        ("weapons", '[weapons."Burst rifle"]\nburst_gap = 0.001', "Burst rifle.*60 times a second.*`burst_gap`"),
        ("match", "[scoring]\nholding_seconds = 0.05", "ten times a second.*`holding_seconds`"),
        ("movement", "[run]\nspeed = 2000", r"run\.speed.*1000"),
        ("birds", "populations = [{ seats = 8, birds = 600 }]", "birds` must.*512"),
        ("expedition", "[meteors]\nseconds_apart = 0.5", r"meteors\.seconds_apart"),
        ("expedition", "[crystals]\nvalue = 1000000\nrich_factor = 100", "`rich_factor`.*cargo overflows"),
        ("expedition", "[ship]\nfactor = 1e6", r"`ship\.factor`.*scores overflow"),
    ],
)
def test_a_value_that_cannot_work_is_refused_with_the_cause(tmp_path, name, text, words):
    changed = overrides(tmp_path, **{name: text})
    with pytest.raises(BadSettings, match=rf"(?s){name}\.toml.*{words}"):
        changed.tuning(), changed.rules()


def test_a_wait_shorter_than_a_tick_is_accepted_where_it_sets_no_rate(tmp_path):
    weapons = '[weapons."Cone gun"]\ninterval = 0.001\nburst_gap = 0.001\n[weapons."Burst rifle"]\ninterval = 0.001'
    rifle, cone, *_ = overrides(tmp_path, weapons=weapons).tuning().weapons.weapons
    assert rifle.interval == cone.interval == 0.001


@pytest.mark.parametrize("name", ["weapons", "weapons.txt", "Weapons.toml.txt"])
def test_a_file_with_the_wrong_suffix_is_not_passed_over(tmp_path, name):
    (tmp_path / name).touch()
    with pytest.raises(BadSettings, match=r"Did you mean `weapons\.toml`"):
        overrides(tmp_path, movement="")


def test_a_perk_is_read_by_its_own_type(tmp_path):
    def first_tier(perks):
        text = "[upgrades.skewer]\ntiers = [\n" + f"{{ text = Odd, perks = {{ {perks} }} }},\n" * 3 + "]"
        return overrides(tmp_path, upgrades=text).rules().catalogue.upgrades["skewer"].tiers[0]

    perks = first_tier('Bounces = 2.0, health = "40", blast-spares-struck = no').perks
    assert repr(perks) == "{'bounces': 2, 'health': 40.0, 'blast_spares_struck': False}"
    with pytest.raises(BadSettings, match=r"line 3.*Did you mean `health`"):
        first_tier("helth = 40")


def test_a_client_predicts_shops_and_looks_by_the_hosts_tuning(tmp_path):
    changed = overrides(
        tmp_path, movement="[air]\ngravity = 9", expedition="drop_height = 0\nplanets = 7", camera="fov_degrees = 50"
    )
    match = Match(changed.tuning(), NullAi(), rules=changed.rules(), camera=changed.camera())
    scene = match.join(fps=20, settle=0.2).scene
    assert (scene.tuning.movement.air.gravity, scene.expedition.rules.expedition.planets) == (9, 7)
    assert scene.viewpoint.fov_degrees == pytest.approx(50)
