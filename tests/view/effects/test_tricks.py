"""Tricks are seen and heard, once."""

from msgspec.structs import replace

from game.sim.net_state import TRICK_CYCLE, Trick
from game.view.input.mapper import Panels
from game.view.tricks.sounds import TRICKS
from tests.support.screen import pixels
from tests.view.audio.test_cues import Listener
from tests.view.frames import Set, picture_on


def test_each_trick_sounds_once_and_a_new_life_or_a_newcomer_makes_none():
    ear = Listener()
    state = ear.scene.characters[1].net_state
    for count, (trick, sound) in enumerate(TRICKS.items(), 1):
        state.trick, state.tricks = trick, count % TRICK_CYCLE
        assert (ear.hears(), ear.hears()) == ([sound], [])
    state.generation, state.tricks = state.generation + 1, 1
    assert ear.hears() == []
    ear.scene.characters["slot"][1], state.tricks = 2, 2
    assert ear.hears() == []


def test_a_great_fall_draws_its_ring(context):
    film, picture = Set(), picture_on(context)
    film.embark(30)
    film.scene.players[0] = replace(film.scene.players[0], upgrades={"second_jump": 1, "stout_heart": 1})

    def pink(now):
        for moment in now, now + 0.1:
            picture.show(film.frame, Panels(), moment)
        ground = pixels(context)[240:]
        return ((ground[..., 0] > 235) & (ground[..., 2] > 215) & (ground[..., 1] < ground[..., 2] - 20)).sum()

    before, state = pink(0.0), film.scene.characters[0].net_state
    state.trick, state.tricks = Trick.STOMP, 1
    assert pink(0.2) > before + 300 > pink(2.0)
