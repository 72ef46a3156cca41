"""What a player is shown and told of a rook, a grinner and a shove."""

import numpy as np
from msgspec.structs import replace

from game.core.vec import vec
from game.sim.events import EventFlag, EventKind
from game.sim.net_state import POSITION_STEPS, WAVE_CYCLE, PinPhase, Signal
from game.view.effects.leaps import draw_trail
from game.view.effects.rings import draw_ring
from game.view.hud.lessons import LESSONS, Lessons
from game.view.hud.notices.board import Notice, Notices, Rank
from game.view.input.bindings import load_bindings
from game.view.input.labels import label_keys
from game.view.input.mapper import Panels
from game.view.warm_up import warm_up
from game.view.window import open_settings
from tests.support.advice import advice_for
from tests.support.scenes import ARCHETYPES
from tests.support.screen import pixels
from tests.view.frames import Set, hide_hud, picture_on


def test_the_pinned_are_told_what_to_do_and_so_are_their_mates(context, said):
    play, picture = Set(), picture_on(context)
    play.embark(100.0)
    scene, (me, other) = play.scene, play.scene.characters
    for now, (phase, text) in enumerate(
        ((PinPhase.UNAIDED, "Hold to throw it off"), (PinPhase.AWAITING_HELP, "A team mate can free you"))
    ):
        me.net_state.pinned = phase
        said.clear()
        picture.show(play.frame, Panels(), float(now))
        assert text in said
        assert ("Space" in said) == (phase == PinPhase.UNAIDED)

    me.net_state.pinned, other.net_state.pinned = PinPhase.FREE, PinPhase.AWAITING_HELP
    assert "Hatter" not in advice_for(scene).text
    scene.players[1] = replace(scene.players[1], team=scene.players[0].team)
    assert advice_for(scene)[:2] == ("Shoot the creature off Hatter, 8 m away", vec(other.root))

    play.happen({"kind": EventKind.KILL, "actor": 2, "target": 1, "flags": EventFlag.BURN | EventFlag.SHOVED})
    said.clear()
    picture.show(play.frame, Panels(), 3.0)
    assert "Shove" in said
    assert "The heat" not in said


def test_each_warning_and_the_wave_show_on_the_ground(context):
    play, picture = Set(), picture_on(context)
    warm_up()

    def look(species, signal, now, wave_age=None):
        play.cast((ARCHETYPES[species], signal, 3, 6))
        state = play.scene.characters[1].net_state
        state.action_progress = 128
        if wave_age:
            state.grip_x, state.grip_y, state.grip_z = np.rint(np.array(play.at(3, 6)) * POSITION_STEPS)
            state.wave = 1 + int(play.scene.planet_tick - wave_age) % WAVE_CYCLE
        picture.show(play.frame, Panels(), now)
        hide_hud(context)
        return pixels(context)

    def changed(one, other):
        return np.count_nonzero(abs(one - other).max(axis=2) > 50)

    for species in ("rook", "grinner"):
        assert changed(look(species, Signal.NONE, 0.0), look(species, Signal.COILING, 0.0)) > 300, species
    assert [len(kernel.signatures) for kernel in (draw_ring, draw_trail)] == [1, 1]
    calm = look("rook", Signal.NONE, 0.0)
    assert changed(calm, look("rook", Signal.NONE, 0.0, wave_age=30)) > 2000
    look("rook", Signal.NONE, 1.0, wave_age=200)
    assert changed(look("rook", Signal.NONE, 30.0, wave_age=200), look("rook", Signal.NONE, 30.0)) == 0


def test_a_creatures_lesson_does_not_wait_for_another_to_be_read(tmp_path):
    play, settings, notices = Set(), open_settings(tmp_path / "settings.toml"), Notices()
    lessons, labels = Lessons(settings), label_keys(load_bindings())
    settings.change(hints_obeyed=[name for name in LESSONS if name not in ("blast_jump", "shock_wave")])
    play.scene.hud.weapon = 2
    lessons.follow(notices, play.scene, labels, 0.0, 1.0)
    assert "own feet" in notices.choose(0.0).text
    play.cast((ARCHETYPES["rook"], Signal.NONE, 0, 15))
    play.scene.characters[1].net_state.vitality = 1
    lessons.follow(notices, play.scene, labels, 1.0, 1.0)
    settings.close()
    assert "Jump it with Space" in notices.choose(1.0).text
    lessons.follow(notices, play.scene, labels, 2.0, 1.0)
    notices.hold(Notice(Rank.WARNING, "Wave from behind"))
    assert notices.choose(2.0).text == "Wave from behind"


def test_a_lesson_that_can_wait_gives_way_to_boarding_and_comes_again(tmp_path):
    play, settings, labels = Set(), open_settings(tmp_path / "settings.toml"), label_keys(load_bindings())
    lessons, play.scene.hud.weapon = Lessons(settings), 2
    settings.change(hints_obeyed=[name for name in LESSONS if name != "blast_jump"])
    shown = []
    for now, seconds in enumerate((100.0, 370.0, 370.0, 100.0)):
        play.embark(seconds)
        lessons.follow(notices := Notices(), play.scene, labels, float(now), 1.0)
        shown.append(notices.choose(float(now)) is not None)
    settings.close()
    assert shown == [True, False, False, True]
