"""The ranked place for notices, and the captions of warnings."""

from game.client.settings.preferences import Preferences
from game.sim.events import EventKind
from game.sim.net_state import Signal
from game.view.audio.sound_defs import Priority, load_sound_defs
from game.view.hud.drawing.canvas import Canvas
from game.view.hud.notices.board import Notice, Notices, Rank
from game.view.hud.notices.captions import Captions, caption_of
from game.view.hud.sight.markers import side_of
from game.view.input.mapper import Panels
from tests.support.scenes import ARCHETYPES
from tests.view.frames import Set, picture_on

NEWS, LESSON, WARNING = (Notice(rank, rank.name) for rank in (Rank.NEWS, Rank.LESSON, Rank.WARNING))


def test_the_highest_shows_and_what_it_interrupts_keeps_its_time():
    notices, shown = Notices(), []
    notices.post(NEWS, 3.0)
    for second in range(7):
        notices.hold(LESSON)
        if second in (1, 2):
            notices.hold(WARNING)
        shown.append(notices.choose(second))
    assert shown == [NEWS, WARNING, WARNING, NEWS, NEWS, LESSON, LESSON]
    assert (notices.hold(LESSON), notices.hold(NEWS)) == (True, False)


def test_news_takes_turns_and_a_score_that_comes_too_late_is_dropped():
    notices, other = Notices(), Notice(Rank.NEWS, "other")
    for notice in (NEWS, other, Notice(Rank.SCORE, "+1")):
        notices.post(notice)
    assert [notices.choose(second) for second in (0, 3, 4, 8, 9)] == [NEWS, NEWS, other, other, None]
    notices.post(Notice(Rank.SCORE, "+2"))
    notices.post(Notice(Rank.SCORE, "+3"))
    assert notices.choose(10).text == "+3"


def test_a_topic_is_announced_once_and_withdrawn_when_it_is_no_longer_true():
    notices, shown = Notices(), []
    for second, notice in ((0, NEWS), (9, NEWS), (10, WARNING), (11, None)):
        notices.announce("crown", notice)
        shown.append(notices.choose(second))
    assert shown == [NEWS, None, WARNING, None]


def test_every_warning_has_a_caption_even_if_its_author_gave_none():
    sounds = load_sound_defs()
    assert all(caption_of(name, sound) for name, sound in sounds.items() if sound.priority == Priority.WARNING)
    assert all(caption_of(name, sounds[name]) for name in ("wave_horn", "kettle", "boss_horn", "quake"))
    assert caption_of("tea_storm", type(sounds["warning"])([], -20, priority=Priority.WARNING)) == "Tea storm"
    assert caption_of("step", sounds["step"]) == ""


def test_a_caption_has_its_sounds_direction_and_reach_and_needs_no_device():
    film, captions = Set(), Captions()

    def heard(now, *places):
        film.happen(*({"kind": EventKind.BIRD_WARNING, "position": place} for place in places))
        return [(one.text, side_of(film.scene.viewpoint, one.place)) for one in captions.follow(film.scene, now)]

    assert heard(0.0, film.at(0, 0, 500)) == []
    assert heard(1.0, film.at(-9, -3), film.at(20, -3)) == heard(2.0) == [("Bird will dive", "the left")]
    assert heard(4.0) == []
    film.cast((ARCHETYPES["rook"], Signal.COILING, 0, -12))
    assert heard(5.0) == [("Rook crouches", "behind")]


def test_captions_show_at_the_foot_only_for_those_who_ask(context, said, monkeypatch):
    film, picture, arrows = Set(), picture_on(context), []
    monkeypatch.setattr(Canvas, "arrow", lambda _canvas, _x, y, _size, angle, _colour: arrows.append(round(angle, 1)))
    film.happen({"kind": EventKind.BIRD_WARNING, "position": film.at(12, -3.5)})
    picture.show(film.frame, Panels(), 0.0)
    assert "Bird will dive" not in said
    picture.preferences = Preferences(captions=True)
    picture.show(film.frame, Panels(), 1.0)
    assert said["Bird will dive"][1] > 0.85
    assert 1.6 in arrows
