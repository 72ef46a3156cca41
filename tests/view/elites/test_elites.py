"""A player can tell each suit from the others, and see and hear what it is about to do."""

import itertools

import numpy as np
import pytest

from game.core.directions import encode_direction
from game.sim.events import EventKind
from game.sim.limits import MAX_SEATS
from game.sim.net_state import DIRECTION_BITS, MoveMode, PowerPhase, Signal
from game.tuning.npcs.elites import Suit
from game.view.audio.foley import EARSHOT
from game.view.elites import sounds
from game.view.input.mapper import Panels
from tests.support.scenes import ARCHETYPES, TUNING
from tests.support.screen import pixels
from tests.view.audio.test_cues import SOUNDS, Listener
from tests.view.frames import Set, hide_hud, picture_on

ELITE, SUITS = MAX_SEATS + 1, list(Suit)[1:]


def dress(play, suit, phase=PowerPhase.RESTING, forward=9):
    """An elite, and a grunt beside it that is being healed."""
    play.cast((ARCHETYPES["grunt"], Signal.NONE, 2, forward), (ARCHETYPES["grunt"], Signal.NONE, 5, forward))
    net_state = play.scene.characters[1].net_state
    net_state.suit, net_state.power, net_state.power_progress = suit, phase, 150
    net_state.lane_u, net_state.lane_v = encode_direction(-play.forward, DIRECTION_BITS)
    net_state.mode = MoveMode.DEAD if suit == Suit.DIAMONDS and phase else MoveMode.GROUND
    play.scene.characters[2].net_state.healed = 1


def test_the_suits_differ_in_a_grey_picture_and_so_does_each_phase_of_each_power(context):
    play, picture = Set(), picture_on(context)

    def grey(*state):
        dress(play, *state)
        picture.show(play.frame, Panels(), 1.0)
        hide_hud(context)
        return pixels(context).mean(axis=2)

    grey(Suit.NONE)
    for states in ([(suit,) for suit in Suit], *([(suit, phase) for phase in PowerPhase] for suit in SUITS)):
        for (first, one), (second, other) in itertools.combinations([(state, grey(*state)) for state in states], 2):
            assert np.count_nonzero(abs(one - other) > 30) > 20, (first, second)


def test_an_elite_is_named_for_its_power_in_its_tag_and_the_feed_even_if_it_is_withheld(context, said):
    play, picture = Set(), picture_on(context)
    dress(play, Suit.HEARTS)
    play.scene.hud.names_in_sight = [ELITE]
    picture.show(play.frame, Panels(), 0.0)
    assert said["Healing grunt"][2] < 0.8
    withheld = {"actor": ELITE + 9, "species": ARCHETYPES["droid"], "suit": Suit.CLUBS}
    play.happen({"kind": EventKind.KILL, "actor": 0, "target": ELITE}, {"kind": EventKind.KILL, "target": 1} | withheld)
    picture.show(play.frame, Panels(), 1.0)
    assert "Healing grunt is felled +24" in said
    assert min(said[text][0] for text in ("Shoving droid", "\u2663")) > 0.6


@pytest.mark.parametrize("suit", SUITS)
def test_an_elite_is_heralded_once_and_its_warning_and_its_power_have_sounds_of_their_own(suit):
    ear, heard = Listener(), []
    for phase in (PowerPhase.RESTING, PowerPhase.RESTING, PowerPhase.WARNING, PowerPhase.WARNING, PowerPhase.ACTIVE):
        dress(ear, suit, phase)
        heard.append(ear.hears())
    work = {Suit.HEARTS: "healing", Suit.SPADES: "dome", Suit.CLUBS: "club_shove", Suit.DIAMONDS: "diamond_burst"}
    assert heard == [["elite_fanfare"], [], [f"suit_{suit.name.lower()}_warning"], [], [work[suit]]]
    ends = max(start + layer.seconds for layer in SOUNDS[heard[2][0]].layers for start in layer.at)
    assert ends == pytest.approx(TUNING.elites.of(suit).warning_seconds, abs=0.03)


def test_no_elite_is_heard_from_further_than_the_server_sends_it():
    names = *sounds.BEGINNINGS.values(), *sounds.LOOPS.values(), "elite_fanfare", "dome_hit"
    assert max(SOUNDS[name].reach for name in names) <= EARSHOT
