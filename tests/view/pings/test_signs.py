"""How a ping is shown and heard."""

from game.client.pings.shown import PingNews, PingsFrame, ShownPing
from game.sim.pings.state import PingKind
from game.tuning.npcs.elites import Suit
from game.view.input.mapper import Panels
from game.view.pings import signs
from tests.view.audio.test_cues import Listener
from tests.view.frames import Set, picture_on


def ping_at(place, kind=PingKind.PLACE, pinger=0):
    return ShownPing(pinger, kind, place, "", Suit.NONE, 0.0, False, 2.0, 10.0, 0)


def test_a_ping_is_in_the_window_and_on_the_map_whether_near_over_the_horizon_or_behind(context, said, monkeypatch):
    play, picture, drawn = Set(), picture_on(context), []
    play.embark(60.0)
    monkeypatch.setattr(
        signs, "ping_sign", lambda canvas, x, y, *_: drawn.append((x / canvas.width, y / canvas.height))
    )
    for now, (place, left, right) in enumerate(
        ((play.at(0, 8), 0.4, 0.6), (play.at(0, 400), 0.4, 0.6), (play.at(-9, -30), 0.0, 0.1))
    ):
        ping = ping_at(place)
        play.scene.pings = PingsFrame([ping], [PingNews(ping, 1, True)])
        drawn.clear()
        picture.show(play.frame, Panels(), float(now))
        (x, y), (map_x, map_y) = drawn
        assert (left < x < right, 0.2 < y < 0.8, map_x > 0.8, map_y < 0.3) == (True,) * 4
    assert said["Hatter"][0] < said["On my way"][0]


def test_each_kind_and_answer_has_a_sound_and_a_crowd_is_heard_as_one():
    ear = Listener()

    def hears(*news, refused=False):
        ear.scene.pings = PingsFrame([], list(news), refused)
        return ear.hears()

    own = [hears(PingNews(ping_at(ear.up, kind), 0, None)) for kind in PingKind]
    assert own == [["ping_place"], ["ping_enemy"], ["ping_loot"]]
    assert [hears(PingNews(ping_at(ear.up), 1, coming)) for coming in (True, False)] == [["ping_yes"], ["ping_no"]]
    ear.now += 2.0
    assert hears(*(PingNews(ping_at(ear.up, kind, 1), 1, None) for kind in PingKind)) == ["ping_place"]
    assert hears(refused=True) == ["ping_no"]
