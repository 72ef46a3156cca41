"""A player can tell what an NPC is, and what it is about to do."""

import numpy as np

from game.sim.events import EventKind
from game.sim.limits import MAX_SEATS
from game.sim.net_state import MoveMode, Signal
from game.view.hud.sight.barks import WORDS
from game.view.input.mapper import Panels
from tests.support.scenes import ARCHETYPES
from tests.support.screen import pixels
from tests.view.frames import Set, picture_on

FIRST, SECOND = MAX_SEATS + 1, MAX_SEATS + 2


def test_npcs_are_named_over_their_heads_in_the_feed_and_at_a_death(context, said):
    play, picture = Set(), picture_on(context)
    play.cast((ARCHETYPES["grunt"], Signal.NONE, -2, 6), (ARCHETYPES["droid"], Signal.NONE, 2, 6))
    play.scene.hud.names_in_sight = [FIRST, SECOND]
    picture.show(play.frame, Panels(), 0.0)
    assert said["Grunt"][2] < 0.5 < said["Droid"][0]

    play.scene.hud.names_in_sight = []
    play.happen({"kind": EventKind.KILL, "actor": 1, "target": FIRST})
    said.clear()
    picture.show(play.frame, Panels(), 1.0)
    assert "Grunt" not in said  # others fell too many for the feed

    play.happen({"kind": EventKind.KILL, "actor": 0, "target": SECOND})
    picture.show(play.frame, Panels(), 2.0)
    assert said["Droid"][0] > 0.8
    assert "Droid is felled +12" in said

    play.happen({"kind": EventKind.KILL, "actor": FIRST, "target": 0})
    play.scene.hud.respawn_seconds = 5.0
    picture.show(play.frame, Panels(), 3.0)
    play.happen()
    picture.show(play.frame, Panels(), 30.0)
    assert said["FELLED BY"][2] < said["Grunt"][0] < 0.5


def test_a_call_is_shown_for_a_while_if_its_grunt_is_in_sight_or_near(context, said):
    play, picture = Set(), picture_on(context)
    calls = Signal.SPOTTED, Signal.FLANKING, Signal.SEARCHING
    play.cast(*((ARCHETYPES["grunt"], call, 0, ahead) for call, ahead in zip(calls, (25, 10, 26), strict=True)))
    play.scene.hud.names_in_sight = [FIRST]
    for now, expected in ((0.0, {"There!", "Going round!"}), (1.0, {"There!", "Going round!"}), (3.0, set())):
        said.clear()
        picture.show(play.frame, Panels(), now)
        assert set(WORDS.values()) & set(said) == expected
        play.scene.characters[1].net_state.signal = Signal.NONE


def test_every_signal_shows_from_25_metres_and_none_on_the_dead(open_context):
    context = open_context((1280, 720))
    play, picture = Set(), picture_on(context)
    play.scene.viewpoint.position = play.at(0, 0, 30)

    def look(signal, now, mode=MoveMode.GROUND):
        play.cast((ARCHETYPES["droid"], signal, 0, 0))
        droid = play.scene.characters[1]
        place = play.scene.viewpoint.position + play.forward * 25.0 + play.right * 5.0 - play.up * 4.0
        droid.bones["position"][:, :3] += np.array(place) - droid.root
        droid.root, droid.net_state.mode = place, mode
        for moment in (now, now + 0.3):
            picture.show(play.frame, Panels(), moment)
        return pixels(context)[390:490, 700:840]

    signals = Signal.WARNING, Signal.WIND_UP, Signal.BOOSTING, Signal.EXPOSED
    for index, signal in enumerate(signals):  # all at one time, or a firefly might make the difference
        dead = look(signal, 10.0 * index, MoveMode.DEAD) - look(Signal.NONE, 10.0 * index, MoveMode.DEAD)
        assert np.count_nonzero(abs(dead).max(axis=2) > 50) < 20, signal
        calm = look(Signal.NONE, 10.0 * index)
        assert np.count_nonzero(abs(look(signal, 10.0 * index) - calm).max(axis=2) > 50) > 150, signal
