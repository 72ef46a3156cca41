"""What the HUD says of the expedition, and where."""

import dataclasses
import math
from itertools import combinations

import pytest
from msgspec.structs import replace

from game.client.expedition.frame import Wave
from game.client.frame import Viewpoint
from game.core.vec import unit, vec
from game.planet.omens import modifiers_of
from game.protocol.expedition import Fuel, InventoryUpdate, SaveStatus
from game.sim.events import EventFlag, EventKind
from game.sim.expedition.inventory import Inventory, Savings
from game.sim.limits import MAX_AMOUNT, NOBODY, ticks
from game.tuning.weapons import WeaponTable
from game.view.hud.panels.minimap import MapProjection
from game.view.input.mapper import Panels
from game.view.input.picker import Picker
from tests.support.omens import always
from tests.support.screen import pixels
from tests.view.frames import Set, picture_on

FULL_INVENTORY = Inventory(
    Savings(12345, {"dash": 1, "magnet": 2}, []),
    {"dash": 1, "magnet": 2, "homing": 1, "pocket_watch": 2},
    ["dash", "magnet", "homing", "pocket_watch"],
    ["homing", "crackers", "parasol"],
    slots=4,
)


class Round(Set):
    def __init__(self, context, said):
        super().__init__()
        self.expedition, self.picture, self.said, self.now = self.embark(100), picture_on(context), said, 0.0

    def words(self, later=10.0, **panels):
        self.said.clear()
        self.now += later
        self.picture.show(self.frame, Panels(**panels), self.now)
        self.happen()
        return set(self.said)


@pytest.fixture
def play(context, said):
    return Round(context, said)


def test_it_says_from_which_side_a_wave_comes_and_only_to_its_prey(play):
    view, tick = play.scene.viewpoint, play.expedition.tick
    wave = Wave(view.position - view.forward * 30.0, tick, 1, tick + ticks(20))
    play.expedition.waves = {play.scene.slot + 1: wave}
    assert not {"Wave from behind", "Hunted"} & play.words()
    play.expedition.waves = {play.scene.slot: wave}
    assert "Wave from behind" in play.words()
    play.expedition.tick += ticks(10)
    assert "Hunted" in play.words()


def test_it_shows_what_is_at_risk_and_says_saved_only_once_that_is_so(play):
    play.expedition.cargo = 130
    for safety in SaveStatus:
        play.expedition.inventory_update = InventoryUpdate(FULL_INVENTORY, safety, "The disk is full.")
        words = play.words(scoreboard=True)
        assert {"130", "\u00d71.25", "\u00d71.5 at 200", "130 + 2 upgrades", "12,345"} <= words
        assert ("Saved" in words) == (safety == SaveStatus.SAVED)
        assert ("The disk is full." in words) == (safety == SaveStatus.FAILED)


@pytest.mark.parametrize(
    ("cargo", "notes"),
    [
        (0, {"\u00d71.25 at 100"}),
        (200, {"Seen by all", "\u00d72 at 400"}),
        (400, {"Seen by all"}),
    ],
)
def test_it_shows_what_carrying_on_would_pay(play, cargo, notes):
    play.expedition.cargo = cargo
    assert notes <= play.words()


def under_omens(play, *names):
    spec = always(*names).dealt(play.scene.planet.spec, 1)
    play.scene.planet = dataclasses.replace(play.scene.planet, spec=spec)
    play.expedition.rules = modifiers_of(spec).rules(play.expedition.rules)


def test_omens_are_listed_on_landing_and_under_the_scoreboard_and_raise_the_multipliers(play):
    under_omens(play, "darkness", "no_checkpoints")
    play.words()
    landing = {"No checkpoints: Only the ship banks your cargo", "Omens: +80% pay for all that you bank"}
    assert landing <= play.words(5.0)
    assert not landing & play.words()
    listed = {"Darkness", "Only the ship banks your cargo", "+80% pay for all that you bank"}
    assert listed | {"\u00d71.8", "\u00d72.25 at 100"} <= play.words(scoreboard=True)


def test_without_checkpoints_no_countdown_or_banner_promises_any(play):
    under_omens(play, "no_checkpoints")
    said = set()
    for seconds in 10, 70, 130, 250, 370:
        play.expedition.tick = ticks(seconds)
        said |= play.words() | play.words(5.0) | play.words(0.1, map=True) - {"Checkpoint"}  # of the legend
    assert {words for words in said if "heckpoint" in words} == {
        "No checkpoints: Only the ship banks your cargo",
        "No checkpoints here",
    }
    assert {"Quake in 1:50", "Ship lands in 1:50", "none here"} <= said


def test_darkness_hides_the_distance_and_leaves_what_is_near(context, play):
    def brightness():
        play.words(), play.words()
        picture = pixels(context)
        return picture[110:150, 160:310].mean(), picture[300:330, 200:440].mean()

    far_by_day, near_by_day = brightness()
    under_omens(play, "darkness")
    far, near = brightness()
    assert far < 0.5 * far_by_day
    assert near > 0.5 * near_by_day


def test_loot_counts_up(play):
    play.words()
    play.expedition.cargo = 60
    play.happen(*({"kind": EventKind.LOOT, "actor": actor, "cargo": 30} for actor in (0, 0, 1)))
    soon = play.words(0.05)
    assert "+60" in soon
    assert "60" not in soon
    assert "60" in play.words(1.0)


def test_the_offer_names_its_keys_its_next_tiers_and_its_pairs(play):
    play.expedition.inventory_update = InventoryUpdate(FULL_INVENTORY, SaveStatus.SAVED)
    words = play.words()
    assert {"Z", "X", "B", "N", "Decline", "Deepens it to tier 2", "You choose what it replaces"} <= words
    assert "Kite, with Dash" in words
    assert play.said["Z"][0] < play.said["X"][0] < play.said["Crackers"][0] < play.said["B"][0]
    words = play.words(picker=Picker(FULL_INVENTORY, wanted="parasol", cursor="dash"))
    assert {"Which makes room for Parasol?", "Without Dash, no Kite", "Back"} <= words
    play.expedition.inventory_update = InventoryUpdate(FULL_INVENTORY.with_slots(3), SaveStatus.SAVED)
    assert "This planet has 3 slots. Choose 1 to rest" in play.words()


def test_each_phase_gets_a_banner_and_a_countdown_to_the_next(play):
    for seconds, banner, countdown in [
        (1, "Upper Manxdale: planet 1 of 3", "Checkpoints open in 0:59"),
        (61, "Checkpoints are open", "Quake in 0:59"),
        (121, "Quake!", "Collapse in 1:59"),
        (241, "The planet is collapsing", "Ship lands, checkpoints close in 1:59"),
        (361, "The ship has landed", "0:59"),
    ]:
        play.expedition.tick = ticks(seconds)
        assert {banner, countdown} <= play.words()
        assert banner not in play.words()

    play.expedition.aboard = True
    words = play.words()
    assert "You made it" in words
    assert "Burst rifle" not in words
    play.expedition.burst = 0.5
    assert play.words() == set()


def test_no_banner_tells_a_crew_to_board_while_the_boss_bars_the_ship(play):
    play.expedition.tick, play.expedition.fuel = ticks(300), Fuel(0, 100, barred=True)
    play.words()
    play.expedition.fuel = Fuel(100, 100, barred=True)
    assert {"The quota is met", "The Eight Ball still bars the way home"} <= play.words()
    play.expedition.tick = ticks(361)
    assert "It takes nobody aboard until the Eight Ball is potted" in play.words()


@pytest.mark.parametrize(("cause", "name"), [(EventFlag.METEOR, "A meteor"), (EventFlag.COLLAPSE, "The core")])
def test_a_death_by_the_planet_names_its_cause_and_the_cargo_lost(play, cause, name):
    play.scene.hud.respawn_seconds, play.expedition.cargo = 4.0, 139
    play.happen(
        {"kind": EventKind.KILL, "actor": NOBODY, "target": 0, "flags": cause},
        {"kind": EventKind.SPILL, "actor": NOBODY, "target": 0, "cargo": 140},
    )
    assert {"FELLED BY", name, "You dropped 140 cargo and kept 139", "\u2212140 cargo"} <= play.words()
    assert "Crystals mend your wounds" in play.said
    play.scene.hud.respawn_seconds = None
    play.words(1.0)
    assert play.said[name][1] == play.said["\u2212140 cargo"][1]  # one line of the feed


@pytest.mark.parametrize("order", [1, -1])
def test_a_kill_and_its_spill_are_one_whole_line_whichever_comes_first(play, order):
    kill = {"kind": EventKind.KILL, "actor": 0, "target": 1, "weapon": 4, "flags": EventFlag.HEADSHOT}
    for event in (kill, {"kind": EventKind.SPILL, "actor": 0, "target": 1, "cargo": 14})[::order]:
        play.happen(event)
        words = play.words(0.1)
    assert {"Needle repeater,", "headshot"} <= words
    assert play.said["headshot"][1] == play.said["\u221214 cargo"][1]


@pytest.mark.parametrize("size", [(1024, 600), (800, 800)])
def test_on_the_busiest_screen_no_words_run_into_others_or_out_of_the_window(open_context, said, size):
    play = Round(open_context(size), said)
    play.scene.zones["dormant"] = 1
    play.expedition.tick, play.expedition.cargo = ticks(250), 1280
    play.expedition.inventory_update = InventoryUpdate(
        FULL_INVENTORY, SaveStatus.FAILED, " ".join(f"cause{word}" for word in range(33))
    )
    play.happen(*({"kind": EventKind.BANK, "actor": slot, "cargo": 200 + slot} for slot in range(3)))
    play.words()
    assert all(min(place) >= 0 and max(place) <= 1 for place in said.values())
    for (text, (left, y, right)), (other, (other_left, other_y, other_right)) in combinations(said.items(), 2):
        if min(len(text), len(other)) > 1:
            assert abs(y - other_y) > 0.012 or right <= other_left or other_right <= left, (text, other)


def test_the_map_puts_ahead_at_the_top_and_the_far_side_on_the_rim():
    film = Set()
    chart = MapProjection(film.scene, 100.0, 100.0, 50.0)
    quarter = 50 * math.sqrt(0.5)  # a hemisphere takes half of the disc
    assert chart.point(film.up) == pytest.approx((100, 100), abs=0.01)
    assert chart.point(film.forward) == pytest.approx((100, 100 - quarter), abs=0.01)
    assert chart.point(film.right) == pytest.approx((100 + quarter, 100), abs=0.01)
    assert math.dist(chart.point(-film.up), (100, 100)) == pytest.approx(50)


def test_the_large_map_names_only_team_mates_and_the_marked(context, play):
    ship = play.expedition.extraction_points.ship
    up = unit(vec(ship.position))
    play.scene.characters = play.characters((0, 0), (1, 1), (2, 2))
    play.scene.characters["root"][0], play.scene.zones["dormant"] = ship.position, 1
    play.scene.viewpoint = Viewpoint(up * 92.0, vec(ship.heading), up, 90.0, 1.0)
    play.expedition.tick = ticks(330)

    def named():
        play.words(map=True)
        return {name for name in ("Hatter", "Zoë") if play.said[name][0] > 0.2}  # and not only among the leaders

    assert named() == set()
    play.scene.characters["net_state"]["cargo"][1] = 200
    assert named() == {"Hatter"}
    play.scene.characters["net_state"]["team"][2] = 1
    assert named() == {"Hatter", "Zoë"}


def test_the_map_comes_and_goes_with_the_expedition_even_between_two_beats(context):
    film, picture = Set(), picture_on(context)

    def corner(now):
        picture.show(film.frame, Panels(), now)
        context.scene.hide()
        context.glow.hide()
        return pixels(context)[:100, -100:].astype(int)

    bare = corner(1.0)
    film.embark(100)
    assert abs(corner(1.001) - bare).mean() > 10
    film.scene.expedition = None
    assert abs(corner(1.002) - bare).mean() < 1


@pytest.mark.parametrize("amount", [10_000, 1_000_000])
def test_long_numbers_stay_on_the_screen_and_clear_of_each_other(play, amount):
    scene, tuning = play.scene, play.scene.tuning
    weapons = WeaponTable([replace(tuning.weapons.weapons[0], magazine=amount)])
    match = replace(tuning.match, health=replace(tuning.match.health, health=amount, shield=amount - 1))
    scene.tuning, play.expedition.cargo = replace(tuning, match=match, weapons=weapons), amount - 4
    scene.hud.health, scene.hud.shield, scene.hud.ammunition = amount, amount - 1, amount - 2
    scene.players[0] = replace(scene.players[0], name="W" * 20, score=1000 * amount)
    assert {str(amount - less) for less in (0, 1, 2, 4)} | {str(1000 * amount)} <= play.words()
    assert {text: place for text, place in play.said.items() if min(place) < 0 or max(place) > 1} == {}
    for number in (amount, amount - 1, amount - 2, amount - 4, 1000 * amount):
        left, y, right = play.said.pop(str(number))
        assert [
            text for text, at in play.said.items() if abs(at[1] - y) < 0.02 and at[0] < right and left < at[2]
        ] == []


def test_an_amount_too_large_for_the_wire_is_shown_as_that_or_more(play):
    play.words()
    play.happen({"kind": EventKind.BANK, "actor": 0, "cargo": MAX_AMOUNT})
    assert "Banked +1000000000+" in play.words()
