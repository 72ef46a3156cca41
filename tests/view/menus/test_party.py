"""Finding a game, its password, the chat and the host's controls, worked as a player would."""

import pytest
from msgspec.structs import replace

from game.client.app.destinations import Hosting, Joining
from game.client.chat import PAUSED
from game.client.net.login import SHARED_IDENTITY
from game.client.prediction.controls import Controls
from game.protocol.access import Access, PasswordRefused, Refusal
from game.protocol.party import AdminCommand, AdminReply, AdminState, ChatMessage, ChatSend, Spectate, Spectators
from tests.view.menus.rig import Rig, listing


@pytest.fixture
def rig(context, tmp_path):
    return Rig(context, tmp_path)


def test_the_network_is_searched_only_when_the_player_asks(rig):
    rig.click("Host", "Back")
    rig.run(60.0)
    assert rig.menu_context.browser.refreshes == 0
    rig.click("Join")
    rig.run(60.0)
    assert (rig.menu_context.browser.refreshes, "No server answered" in rig.words) == (1, True)
    rig.click("Refresh")
    assert rig.menu_context.browser.refreshes == 2


def test_a_listed_server_is_joined_or_watched_but_not_one_of_another_version(rig):
    rig.menu_context.browser.listings = [
        listing(number, f"Game {number}", compatible=number > 0) for number in range(8)
    ]
    rig.click("Join", "Game 0", "Game 0")
    assert {"Other version", "3/32 + 5 bots", "Frost", "Teams", "4 ms"} <= set(rig.said)
    assert rig.app.destination is None
    rig.click("→", "Game 7", "Game 7")
    assert rig.app.destination == Joining("192.0.2.7:28765")
    rig.click("Cancel", "Join", "Game 1", "Watch")
    assert rig.app.destination == Joining("192.0.2.1:28765", spectate=True)


def test_a_password_is_asked_for_until_it_is_right_and_is_never_shown_or_saved(rig):
    rig.menu_context.browser.listings = [listing(1, "Tea party", password=True)]
    rig.click("Join", "Tea party")
    for attempt in ("treacle", "jam tomorrow"):
        rig.type(attempt)
        assert (attempt in rig.words, "•" * len(attempt) in rig.said) == (False, True)
        rig.keys("enter")
        assert rig.app.destination == Joining("192.0.2.1:28765", attempt)
        rig.app.ending = Refusal.WRONG_PASSWORD.value
        rig.run()
        assert "The password is wrong" in rig.words
    rig.settings.close()
    assert "jam" not in rig.path.read_text() + repr(rig.app.destination)


def refused(rig, ending):
    rig.app.go(Joining("hatter", "tea"))
    rig.run()
    rig.app.ending = ending
    rig.run()


def test_a_server_that_asks_for_no_password_is_joined_only_on_purpose(rig):
    refused(rig, Refusal.NO_PASSWORD_HERE.value)
    rig.keys("enter")
    assert rig.app.destination is None
    refused(rig, Refusal.NO_PASSWORD_HERE.value)
    rig.click("Join anyway")
    assert rig.app.destination == Joining("hatter")


def test_a_new_identity_is_offered_and_never_made_by_a_stray_enter(rig):
    refused(rig, SHARED_IDENTITY)
    assert "data folder was copied" in rig.words
    rig.keys("enter")
    assert (rig.app.retries, rig.app.retry_with_new_identity.call_count) == (1, 0)
    refused(rig, SHARED_IDENTITY)
    rig.click("New identity")
    assert rig.app.retry_with_new_identity.call_count == 1


def test_watching_instead_asks_for_the_spectators_password_and_is_not_offered_where_it_is_closed(rig):
    rig.land(Joining("hatter"))
    lock = rig.app.role_lock
    lock.access = Access.CLOSED
    rig.keys("escape")
    assert ("Resume" in rig.said, "Watch instead" in rig.said) == (True, False)
    lock.access = Access.PASSWORD
    rig.run()
    rig.click("Watch instead")
    rig.type("cake")
    rig.keys("enter")
    assert (len(lock.take_outgoing()), "Checking…" in rig.said) == (1, True)
    lock.read(PasswordRefused(Refusal.WRONG_SPECTATOR_PASSWORD), None)
    rig.run()
    assert ("password is wrong" in rig.words, rig.orders) == (True, [])
    lock.access = Access.OPEN
    rig.run()
    assert (rig.orders, rig.menus.page) == ([Spectate(True)], None)


def test_a_host_can_give_spectators_a_password_or_keep_them_out(rig):
    rig.click("Host")
    rig.press("Spectators' password", 0.9)
    rig.type("cake")
    rig.click("Start")
    assert (rig.app.destination.spectator_password, "cake" in str(rig.app.destination.flags())) == ("cake", False)
    rig.click("Cancel", "Host")
    rig.press("Spectators", 0.9)
    rig.click("Start")
    assert "--no-spectating" in rig.app.destination.flags()


@pytest.mark.parametrize("letter_first", [True, False])
def test_the_chat_takes_the_keyboard_and_leaves_no_key_stuck(rig, letter_first):
    rig.land(Joining("hatter"))
    mapper = rig.mapper
    mapper.press("w")
    mapper.press("mouse1")
    for send in (mapper.write, mapper.press) if letter_first else (mapper.press, mapper.write):
        send("y")
    mapper.release("y")
    rig.type("rest far!")
    assert rig.controls == Controls()
    rig.keys("backspace", "enter")
    assert (rig.app.chat.take_outgoing(), mapper.steering) == ([ChatSend("rest far", team=True)], True)
    assert rig.controls == Controls(forward=1.0)  # both are still down, and only the one that moves counts
    mapper.release("w")
    rig.run()
    assert rig.controls == Controls()

    rig.keys("enter")
    rig.type("never mind")
    rig.keys("escape", "t", "enter")
    assert (rig.app.chat.take_outgoing(), mapper.steering) == ([], True)


def test_the_chat_works_in_the_intermission_whose_own_keys_keep_their_meaning(rig):
    rig.land(Joining("hatter"))
    rig.finish_planet()
    rig.keys("enter", "enter", "t")
    rig.type("g g")
    rig.keys("enter")
    rig.app.chat.read(ChatMessage("Zoë", 2, "well played"), rig.now)
    rig.run()
    assert (rig.app.chat.take_outgoing(), rig.orders) == ([ChatSend("g g")], [])
    assert {"well played", "Ready"} <= set(rig.said)


def test_the_chat_stays_under_the_left_column(rig):
    rig.land(Joining("hatter"))
    for number in range(6):
        rig.app.chat.read(ChatMessage("", None, f"line {number}"), rig.now)
    rig.run()
    assert len(rig.said) == 6
    rig.menu_context.column_share = 0.55
    rig.run()
    assert list(rig.said) == ["line 5", "line 4", "line 3"]
    assert min(y for _, y, _ in rig.said.values()) > 0.55


def test_lines_stay_text_lose_no_letter_and_fade_but_can_be_read_again(rig):
    rig.land(Joining("hatter"))
    poem = "".join(map(chr, range(0x4E00, 0x4E00 + 200)))
    rig.app.chat.read(ChatMessage("Eve\u202e\n", 99, "\x01red\x01 a\x02 \x1b[2J\u202eb"), rig.now)
    rig.run()
    assert list(rig.said) == ["Eve: ", "red a [2Jb"]
    rig.app.chat.read(ChatMessage("", None, poem + "cut"), rig.now)
    rig.run(11.0)
    assert not rig.said
    rig.keys("t")
    assert poem in "".join(rig.said)


def test_only_a_host_has_controls_and_commands_but_everyone_sees_a_pause(rig):
    rig.land(Joining("hatter"))
    rig.app.chat.paused = True
    rig.keys("t")
    rig.type("/quit")
    rig.keys("enter")
    assert (rig.app.chat.take_outgoing(), "Only the host" in rig.words, PAUSED in rig.said) == ([], True, True)
    rig.keys("escape")
    assert "Host's controls" not in rig.said


def test_a_host_has_every_power_of_the_console(rig):
    rig.land(Hosting("Tea party"))
    chat = rig.app.chat
    chat.is_host, chat.slot = True, 0
    chat.read(AdminState(8, 32, ["Knave of Hearts"]), rig.now)
    chat.read(Spectators(["Cheshire Cat"]), rig.now)
    rig.keys("t")
    rig.type("/status")
    rig.keys("enter", "escape")
    rig.click("Host's controls")
    assert "kick Alice" not in rig.menus.gui.places
    rig.press("kick Cheshire Cat")
    rig.press("ban Cheshire Cat")
    rig.press("For how long")
    rig.press("Ban")
    rig.press("mute Cheshire Cat")
    rig.click("Start recording")
    chat.read(AdminState(8, 32, ["Knave of Hearts"], ["Cheshire Cat"], recording=True), rig.now)
    rig.run()
    rig.click("Unmute", "Stop recording", "Bans", "Unban", "Pause the game")
    chat.paused = True
    rig.run()
    rig.click("Resume the game", "Restart", "Cancel")
    for label in ("Restart", "Next planet", "Shuffle teams"):
        rig.click(label, label)
    rig.press("Bots fill up to", 0.1)
    rig.keys("arrow_right", "arrow_right")
    rig.run(1.0)
    rig.click("Announce")
    rig.type("Tea is served")
    rig.keys("enter")
    lines = ["status", "kick Cheshire Cat", "ban Cheshire Cat 1h", "mute Cheshire Cat", "record start"]
    lines += ["unmute Cheshire Cat", "record stop", "unban Knave of Hearts", "pause", "resume", "restart"]
    lines += ["next planet", "shuffle teams", "bots 10", "say Tea is served"]
    assert chat.take_outgoing() == [AdminCommand(line) for line in lines]
    chat.read(AdminReply(["Nobody has that name."]), rig.now)
    rig.run()
    assert "Nobody has that name." in rig.said
    rig.click("End the game", "End the game")
    assert (rig.app.destination, "Practice range" in rig.said) == (None, True)


def test_a_host_can_remove_the_player_whom_they_follow(rig):
    rig.land(Hosting("Tea party"))
    rig.app.chat.is_host, rig.app.chat.slot = True, 0
    rig.scene.players[1], rig.scene.slot = replace(rig.scene.players[1], bot=False), 1
    rig.keys("escape")
    rig.click("Host's controls")
    assert [name for name in rig.menus.gui.places if name.startswith("kick")] == ["kick Hatter"]
    rig.click("Spectate")
    assert rig.app.chat.take_outgoing() == [AdminCommand("spectate Hatter")]


def test_a_line_typed_within_one_slow_frame_shows_at_once(rig):
    rig.land(Joining("hatter"))
    rig.keys("t")
    for letter in "a b c d e f":
        rig.mapper.press(key := letter.replace(" ", "space"))
        rig.mapper.write(letter)
        rig.mapper.release(key)
    rig.run()
    assert "a b c d e f" in rig.said
