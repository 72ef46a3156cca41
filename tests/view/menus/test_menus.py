"""The menus, worked by mouse, keyboard and gamepad."""

import pytest
from msgspec.structs import replace

from game.client.app.destinations import Hosting, Joining, Practice, Solo
from game.client.prediction.controls import Control, Controls
from game.client.settings.preferences import Preferences
from game.planet.biome import load_biome
from game.planet.planet import PlanetSpec
from game.protocol.expedition import Buy, Choose, Decline, Done, Equip, Pause, Rest, SaveStatus, Vote
from game.protocol.messages import Leaver, Leavers
from game.protocol.travel import Branch, Course
from game.sim.expedition.planet_names import planet_name
from game.sim.rules.teams import Sides
from game.tuning.modifiers import pay_text
from game.view.hud.hints import Hints
from game.view.hud.lessons import LESSONS
from game.view.hud.notices.board import Notices
from game.view.hud.panels.scoreboard import draw_scoreboard
from game.view.input.bindings import MoveKey
from game.view.input.labels import label_keys
from game.view.menus.screens import host
from game.view.window import open_settings
from tests.view.menus.rig import Rig, tour


@pytest.fixture
def rig(context, tmp_path, monkeypatch):
    monkeypatch.setattr(host, "_addresses", lambda port, _: [("192.0.2.7", port), ("2001:db8::7", port)])
    return Rig(context, tmp_path)


def saved(rig):
    return open_settings(rig.path).current


@pytest.mark.parametrize("size", [(1024, 600), (3440, 1440), (600, 800)])
def test_at_odd_sizes_clicks_land_and_all_text_is_inside(open_context, tmp_path, size):
    rig = Rig(open_context(size), tmp_path)
    for screen in tour(rig):
        assert rig.said, screen
        assert {text: place for text, place in rig.said.items() if min(place) < 0 or max(place) > 1} == {}, screen


def test_the_arrows_reach_every_widget_of_every_screen(rig):
    for screen in tour(rig):
        page, gui = rig.menus.page, rig.menus.gui
        if page is None or screen == "trial":
            continue
        start, reached, waiting = page.focus, set(), [page.focus]
        while waiting:
            reached.add(here := waiting.pop())
            shares_row = sum(place.y == gui.places[here].y for place in gui.places.values()) > 1
            for key in ("arrow_up", "arrow_down", "arrow_left", "arrow_right")[: 4 if shares_row else 2]:
                page.focus = here
                if (here, key) not in (("Actions", "arrow_left"), ("Actions", "arrow_right")):
                    rig.keys(key)
                waiting += {page.focus} - reached - set(waiting)
        assert reached == set(gui.places), screen
        page.focus = start


def test_two_presses_start_a_game_and_a_third_does_not_cancel_it(rig):
    rig.keys("enter", "enter", "enter")
    assert rig.app.destination == Solo()
    rig.keys("escape")
    assert rig.app.destination is None
    for _ in range(3):
        rig.pad(left_y=-1.0)
    rig.pad("face_a")
    assert rig.app.destination == Practice()


def test_play_takes_its_choices_by_mouse_keys_and_pad_and_remembers_them(rig):
    rig.click("Play", "Co-op crew", "Easy", "Start")
    assert rig.app.destination == Solo("coop", "easy")
    assert {"--mode=coop", "--difficulty=easy", "--bots=4"} <= set(rig.app.destination.flags())
    rig.keys("escape", "enter", "arrow_up", "arrow_left", "arrow_down", "enter")
    assert rig.app.destination == Solo("coop", "hard")
    rig.keys("escape")
    rig.pad("face_a", "dpad_up", "dpad_up", "dpad_right", "face_b")
    assert (saved(rig).solo_mode, saved(rig).difficulty, "Practice range" in rig.said) == ("ffa", "hard", True)


def test_hosting_takes_each_choice_and_refuses_a_bad_port(rig):
    rig.click("Host", "Free-for-all", "2", "Normal", "Mixed", "Everyone starts fresh")
    rig.press("Bots fill up to", 0.1)
    rig.keys("arrow_right", "arrow_down", "arrow_down", "arrow_down")
    rig.type("sésame")
    rig.keys("arrow_down", "arrow_down", "arrow_down")
    rig.type("7e4")
    rig.click("Start")
    assert (rig.app.destination, "1 to 65535" in rig.words) == (None, True)
    rig.keys("arrow_up")
    rig.type("4000")
    rig.click("Start")
    assert rig.app.destination == Hosting(
        "Alice's game", "teams", 3, 9, "easy", True, 4000, password="sésame", difficulty="hard"
    )
    rig.land(rig.app.destination)
    assert "192.0.2.7:4000 or [2001:db8::7]:4000" in rig.words


def test_a_refused_join_gives_the_reason_and_leads_back_to_the_address(rig):
    rig.click("Join")
    rig.type(" [::1]:99")
    rig.keys("backspace", "enter")
    assert (rig.app.destination, saved(rig).last_address) == (Joining("[::1]:9"), "[::1]:9")
    for answer in ("Reconnect", "Back"):
        rig.app.ending, rig.app.failed = "The server is full.", True
        rig.run()
        assert {"Could not join", "The server is full."} <= set(rig.said)
        rig.click(answer)
    assert (rig.app.retries, rig.app.destination, "[::1]:9" in rig.said) == (1, None, True)


def test_a_connection_lost_in_a_fight_is_not_answered_by_the_fights_keys(rig):
    rig.land(Joining("hatter"))
    rig.app.ending, rig.app.failed = "The server stopped answering.", True
    rig.run()
    rig.keys("space")
    assert (rig.app.retries, "The connection was lost" in rig.said) == (0, True)


def test_a_solo_game_is_paused_until_the_server_says_so_and_an_online_one_goes_on(rig):
    expedition = rig.land(Solo())
    rig.keys("escape")
    assert (rig.orders, "Paused" in rig.said) == ([Pause(True)], False)
    rig.run(1.5)
    expedition.paused = True
    rig.run(5.0)
    assert (rig.orders, "Paused" in rig.said) == ([Pause(True)] * 2, True)
    rig.pad("start")
    assert rig.orders[2:] == [Pause(False)]

    rig.land(Joining("hatter"))
    rig.keys("escape")
    assert (len(rig.orders), "goes on" in rig.words) == (3, True)


def test_leaving_asks_first_only_if_something_is_at_risk(rig):
    expedition = rig.land(Solo())
    expedition.cargo = 10
    rig.keys("escape", "arrow_up", "enter", "enter")
    assert rig.app.destination == Solo()
    expedition.cargo = 0
    rig.keys("enter")
    assert (rig.app.destination, "Practice range" in rig.said) == (None, True)


def test_every_setting_can_be_changed_and_is_remembered(rig):
    rig.click("Settings")
    rig.keys("arrow_down")
    rig.type("Red Queen")
    for tab, rows in (("Game", 7), ("Display", 6), ("Sound", 3), ("Looking", 7), ("Access", 6), ("Watching", 8)):
        rig.click(tab)
        for _ in range(rows):
            rig.keys("arrow_down", "arrow_left")
        if tab == "Display":
            rig.click("Apply the display mode", "Keep")
    kept = {
        name
        for name in Preferences.__struct_fields__
        if getattr(saved(rig), name) == getattr(rig.settings.file.defaults, name)
    }
    assert kept - {"solo_mode", "difficulty", "character", "hat"} == {
        "last_address",
        "hints_obeyed",
        "keys",
        "pad",
        "record_solo",
        "replay_megabytes",
    }
    assert (saved(rig).name, saved(rig).shake, saved(rig).window_size) == ("Red Queen", 0.95, (1024, 600))


def test_the_menu_says_that_a_change_of_vsync_waits_for_the_next_start(rig):
    rig.click("Settings", "Display", "Vsync")
    assert "next start" in rig.words
    rig.point("Done")
    assert (saved(rig).vsync, "next time that you start" in rig.words) == (False, True)


def test_a_button_reconnects_the_sound(rig):
    rig.click("Settings", "Sound", "Reconnect the sound")
    rig.menu_context.restart_sound.assert_called_once_with()


def test_a_slider_follows_a_drag_beyond_its_end_and_is_saved_on_release(rig):
    rig.click("Settings")
    rig.point("Camera shake", 0.8)
    rig.mapper.press("mouse1")
    rig.run()
    rig.point("Flashes", 0.1)
    assert (rig.settings.current.shake, rig.settings.current.flashes, rig.path.exists()) == (0.0, 1.0, False)
    rig.mapper.release("mouse1")
    rig.run()
    assert saved(rig).shake == 0.0


@pytest.mark.parametrize("obliging", [True, False])
def test_a_display_mode_that_is_refused_or_not_confirmed_is_never_saved(rig, obliging):
    rig.menu_context.display.obliging = obliging
    rig.click("Settings", "Display", "Full screen", "Apply the display mode")
    assert (rig.settings.current.fullscreen, "Keep" in rig.said) == (True, obliging)
    rig.settings.close()
    assert not saved(rig).fullscreen
    rig.run(10.0)
    assert not rig.settings.current.fullscreen


def test_rebinding_swaps_a_taken_key_and_says_so(rig):
    rig.click("Settings", "Keys", "Space")
    rig.keys("f")
    assert "F was taken from “Cable”, which is now on Space or Middle click." in rig.words
    rig.click("W")
    rig.keys("escape", "arrow_right", "enter", "arrow_up", "arrow_left", "delete")
    rig.press("Sprint; reel in: Gamepad")
    rig.keys("k")
    rig.pad("face_b")
    keys, pad = saved(rig).keys, saved(rig).pad
    assert (keys["jump"], keys["cable"], keys["forward"]) == (["f"], ["space", "mouse2"], ["arrow_up"])
    assert (pad["sprint"], pad["crouch"]) == (["face_b"], ["lstick"])
    rig.click("Reset all", "Reset")
    assert rig.defaults.chosen(saved(rig)) == rig.defaults


def test_a_damaged_settings_file_is_reported_on_the_title_screen(context, tmp_path):
    (tmp_path / "settings.toml").write_text("shaek = 1")
    assert "Did you mean `shake`?" in Rig(context, tmp_path).words


def test_one_button_leads_through_results_shop_and_star_map(rig):
    rig.land(Solo())
    rig.finish_planet()
    assert {"You win the planet!", "You missed the ship, and lost 40 cargo and 1 upgrade.", "0:25"} <= set(rig.said)
    rig.pad("face_a", "face_a", "dpad_down", "face_a", "face_a", "face_a")
    assert rig.orders == [Vote(1), Done(True), Done(False)]


def test_the_star_map_names_each_planet_with_its_idea_its_omens_and_where_it_leads(rig):
    expedition = rig.land(Solo())
    rig.finish_planet()
    rig.click("Star map")
    frost, ember, _ = expedition.star_map.branches
    names = {planet_name(spec) for spec in (frost.spec, ember.spec, *frost.onward, rig.scene.planet.spec)}
    omens = {text for omen in ember.spec.omens for text in (omen.title, f"+{omen.pay:.0%}")}
    assert {*names, *omens, pay_text(ember.spec.omens), "No omens", "Journey's end", "1 vote"} <= set(rig.said)
    assert f"Frost: {load_biome('frost').twist.text}" in rig.words
    rig.click(planet_name(ember.spec), planet_name(ember.spec), planet_name(frost.spec))
    assert rig.orders == [Vote(1), Vote(0)]


def test_the_shop_opens_on_boarding_with_any_offer_and_can_be_put_away_to_watch(rig):
    expedition = rig.land(Joining("hatter"))
    inventory = replace(expedition.inventory_update.inventory, offer=["homing", "dash"])
    expedition.inventory_update = replace(expedition.inventory_update, inventory=inventory)
    rig.board()
    rig.run(1.0)
    assert ("The ship leaves in" in rig.said, "Results" in rig.said, rig.mapper.playing) == (True, False, False)
    for name in ("Decline", "pick dash", "pick homing", "equip magnet"):
        rig.press(name)
    rig.click("Watch")
    assert rig.orders == [Decline(["homing", "dash"]), Choose("dash"), Choose("homing", "magnet")]
    assert ("Shop" in rig.said, rig.mapper.playing) == (False, True)
    rig.keys("m")
    assert ("Shop" in rig.said, rig.mapper.panels.map) == (True, False)


def test_the_menu_gives_way_to_the_burst_unless_it_is_asked_for_and_always_to_the_flight(rig):
    expedition = rig.land(Solo())
    rig.finish_planet()
    expedition.burst = 0.2
    rig.run()
    assert list(rig.said) == ["Results  →"]
    rig.keys("enter")
    assert "You win the planet!" in rig.said
    expedition.intermission = replace(expedition.intermission, course=Course(rig.scene.planet.spec, False, 0))
    rig.keys("enter", "enter", "enter", "enter")
    assert (rig.said, rig.orders) == ({}, [])


def test_the_shop_orders_only_what_can_be_had(rig):
    rig.land(Solo())
    rig.finish_planet()
    rig.click("Shop")
    for name in ("buy dash", "buy ricochet", "buy magnet", "equip homing", "equip dash"):
        rig.press(name)
    assert rig.orders == [Buy("dash", 2), Equip(["magnet", "ricochet", "skewer"])]


@pytest.mark.parametrize("tier", [1, 2, 3])
def test_the_shop_says_in_full_what_every_upgrade_does(rig, tier):
    expedition = rig.land(Solo())
    rig.finish_planet()
    upgrades, update = expedition.rules.catalogue.upgrades, expedition.inventory_update
    inventory = replace(update.inventory, tiers=dict.fromkeys(upgrades, tier))
    expedition.inventory_update = replace(update, inventory=inventory)
    rig.click("Shop")
    assert {upgrade.tiers[tier - 1].text for upgrade in upgrades.values()} <= set(rig.said)
    assert "…" not in rig.words


def test_the_shop_shows_pairs_and_asks_before_anything_leaves_the_build(rig):
    expedition = rig.land(Solo())
    rig.finish_planet()
    rig.click("Shop")
    rig.press("equip parasol")
    assert {"Kite, with Dash", "No slot is free. Choose what Parasol replaces."} <= set(rig.said)
    rig.point("equip dash")
    assert "Without it, no Kite" in rig.words
    rig.keys("escape")
    assert (rig.orders, "Not now" in rig.said, rig.mapper.panels.menu) == ([], False, False)
    for name in ("buy homing", "equip parasol", "equip magnet"):
        rig.press(name)
    assert rig.orders == [Buy("homing", 1), Equip(["dash", "homing", "ricochet", "skewer"])]

    inventory = expedition.inventory_update.inventory.with_slots(2)
    expedition.inventory_update, rig.orders = replace(expedition.inventory_update, inventory=inventory), []
    rig.press("equip dash")
    rig.click("Keep those ticked")
    assert rig.orders == [Rest(["dash"]), Rest(["ricochet", "skewer"])]


@pytest.mark.parametrize("safety", SaveStatus)
def test_the_shop_says_saved_only_when_the_server_has(rig, safety):
    expedition = rig.land(Solo())
    expedition.inventory_update = replace(expedition.inventory_update, safety=safety)
    rig.finish_planet()
    rig.click("Shop")
    assert ("Saved" in rig.said) == (safety == SaveStatus.SAVED)


def test_the_last_planet_is_judged_by_totals_and_offers_another_expedition(rig):
    expedition = rig.land(Solo())
    rig.finish_planet(last=True)
    assert "Zoë wins the expedition" in rig.said
    expedition.star_map.branches[0] = Branch(PlanetSpec(1, biome="from a newer game"), [PlanetSpec(2, biome="")])
    del rig.scene.players[1]
    rig.click("Star map", "Play again")
    assert rig.orders == [Done(True)]


def test_teams_are_ranked_by_their_sums(rig):
    rig.land(Solo(), "ABC", Sides.TEAMS)
    rig.scene.players = {slot: replace(player, team=1 + (slot > 0)) for slot, player in rig.scene.players.items()}
    draw_scoreboard(rig.canvas, rig.scene)
    lines = sorted(("A", "B", "C", "Team Spades", "Team Hearts"), key=lambda text: rig.said[text][1])
    assert (lines, "159" in rig.said) == (["Team Hearts", "B", "C", "Team Spades", "A"], True)
    rig.finish_planet()
    assert "Team Hearts wins the planet" in rig.said


@pytest.mark.parametrize(("count", "mode"), [(13, Sides.TEAMS), (32, Sides.FREE_FOR_ALL), (128, Sides.TEAMS)])
def test_the_scoreboard_and_the_results_have_a_place_for_everyone(rig, count, mode):
    names = [f"P{number}" for number in range(count)]
    rig.land(Solo(), names, mode)
    rig.scene.players = {slot: replace(player, team=1 + slot % 4) for slot, player in rig.scene.players.items()}
    for draw in (lambda: draw_scoreboard(rig.canvas, rig.scene), rig.finish_planet):
        rig.said.clear()
        draw()
        places = {tuple(rig.said[name][:2]) for name in names}
        assert len(places) == count
        assert all(0 < x < 1 and 0 < y < 1 for x, y in places)


def test_a_winner_who_has_left_is_named_and_counts_for_their_team(rig):
    expedition = rig.land(Solo(), "AB", Sides.TEAMS)
    rig.scene.players = {slot: replace(player, team=slot + 1, score=50) for slot, player in rig.scene.players.items()}
    rig.scene.leavers = Leavers([Leaver("Gone", 2, 300, 0, 0, 0)], [(2, 320)])
    draw_scoreboard(rig.canvas, rig.scene)
    lines = sorted(("A", "B", "Gone (left)", "Team Spades", "Team Hearts"), key=lambda text: rig.said[text][1])
    assert (lines, "370" in rig.said) == (["Team Hearts", "Gone (left)", "B", "Team Spades", "A"], True)

    expedition.mode = Sides.FREE_FOR_ALL
    rig.finish_planet()
    gone = replace(expedition.results.rows[0], name="Gone", slot=None)
    expedition.results = replace(expedition.results, rows=[gone, *expedition.results.rows])
    rig.run()
    assert {"Gone wins the planet", "Gone (left)"} <= set(rig.said)


def test_a_hint_shows_the_real_key_and_once_obeyed_stays_gone(rig):
    rig.land(Solo())
    labels = label_keys(rig.defaults.chosen(Preferences(keys={"jump": ["j"]})))

    def shown(hints):
        notices = Notices()
        hints.follow(notices, rig.scene, labels, 0.0)
        return [word for hint in notices.choose(0.0).keys for word in hint]

    rig.settings.change(hints_obeyed=list(LESSONS))
    hints = Hints(rig.settings)
    assert shown(hints) == ["W A S D", "Move", "Left click", "Fire", "J", "Jump, vault, climb"]
    hints.watch(rig.scene, {MoveKey.LEFT, Control.JUMP}, Controls())
    rig.settings.close()
    assert shown(Hints(open_settings(rig.path)))[1::2] == ["Fire", "Sprint", "Aim"]
