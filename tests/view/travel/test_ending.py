"""The scene that ends an expedition."""

import itertools

import pytest

from game.client.travel.ending import cast_of, darkness_of, moment_of
from game.client.travel.flight import crew_in
from game.core.vec import length
from game.protocol.expedition import Ending
from game.protocol.messages import Player
from game.protocol.travel import Course
from game.sim.expedition.fate import Fate
from game.sim.limits import ticks
from game.view.audio.crew import ending_music
from tests.view.frames import picture_on
from tests.view.travel.test_renderer import NEXT, after_the_burst, changed, seen

ENDINGS = {
    "won": (Fate.COMPLETED, [0], [0, 1]),
    "a rival won": (Fate.COMPLETED, [2], [0]),
    "a draw": (Fate.COMPLETED, [], []),
    "stranded": (Fate.NO_FUEL, [], [0, 1]),
    "marooned": (Fate.NOBODY_ABOARD, [], []),
    "beaten": (Fate.BOSS_ALIVE, [], []),
}


def ended(name, seconds):
    """So long into the scene."""
    film, expedition = after_the_burst()
    fate, winners, expedition.crew = ENDINGS[name]
    expedition.ending = Ending(fate, winners, ["On Tulgey the crew raised 900 fuel of 800."])
    expedition.tick = expedition.departure + ticks(expedition.rules.expedition.burst_seconds + seconds)
    return film, expedition


def test_it_lies_between_two_cuts_and_gives_way_to_the_flight():
    length = ended("won", 0.0)[1].rules.expedition.ending_seconds
    moments = [ended("won", seconds)[1] for seconds in (-1.0, 0.0, 2.0, length, length + 1.0)]
    assert [(bool(moment_of(each)), darkness_of(each)) for each in moments] == [
        (False, 0.0), (True, 1.0), (True, 0.0), (False, 1.0), (False, 0.0)
    ]  # fmt: skip
    moments[2].intermission = type(moments[2].intermission)([], [], 0, 0, Course(NEXT, False, 0))
    assert moment_of(moments[2]) is None


@pytest.mark.parametrize("name", ENDINGS)
def test_on_a_full_server_the_player_is_shown_and_nobody_stands_in_another(name):
    film, expedition = ended(name, 3.0)
    film.scene.players = {slot: Player(slot, f"P{slot}", 1, False, 0, 0, 0, 0, 0, {}) for slot in range(128)}
    film.scene.slot = 127
    cast = cast_of(film.scene, moment_of(expedition), crew_in(film.scene, left=True))
    assert sum(member.is_own for member in cast) == 1
    assert min(length(one.station - other.station) for one, other in itertools.combinations(cast, 2)) > 0.7


def test_only_those_who_lost_hear_the_lament():
    assert [ending_music(ended(name, 1.0)[0].scene) for name in ENDINGS] == ["victory", "defeat", "victory"] + [
        "defeat"
    ] * 3


def test_each_has_a_picture_of_its_own_and_a_replay_tells_the_story(context, said):
    picture, pictures = picture_on(context), []
    for name in ("won", "stranded", "marooned", "beaten"):
        film, expedition = ended(name, 11.0)
        expedition.intermission = None
        pictures.append(seen(context, picture, film))
    assert min(changed(one, other).mean() for one, other in itertools.combinations(pictures, 2)) > 0.01
    assert {"You take the cake", "Out of fuel", "Marooned", *expedition.ending.story} <= set(said)
