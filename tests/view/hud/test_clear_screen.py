"""The middle of the screen belongs to the world, and nothing on the HUD lies on anything else."""

import math
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from msgspec import structs

from game.client.expedition.frame import Wave
from game.client.pings.shown import PingsFrame
from game.client.spectator.state import CameraKind
from game.protocol.expedition import Fuel, InventoryUpdate, SaveStatus
from game.protocol.messages import DeathCause, KillAudit
from game.protocol.travel import Intermission
from game.sim.boss.sample import Stance
from game.sim.events import EventKind
from game.sim.limits import ticks
from game.view.hud.hud import Hud
from game.view.hud.panels.map_icons import MapIcons
from game.view.overlays.audit import KillOverlay
from tests.support.screen import pixels
from tests.view.boss.test_boss_view import pose
from tests.view.hud.test_round_hud import FULL_INVENTORY, Round
from tests.view.pings.test_signs import ping_at
from tests.view.spectator.test_spectators import spectator

UNDISTURBED = structs.replace(FULL_INVENTORY, offer=[])


@pytest.fixture
def play(context, said):
    return Round(context, said)


def clashes(said):
    places = [(text, *place) for text, place in said.items() if len(text) > 1]
    return [
        (one[0], other[0])
        for one, other in combinations(places, 2)
        if abs(one[2] - other[2]) < 0.02 and one[1] < other[3] and other[1] < one[3]
    ]


def painted(context):
    """Where the HUD has painted. It takes the HUD away."""
    with_hud = pixels(context)
    context.base.render2d.find_all_matches("batch").hide()
    return np.abs(with_hud - pixels(context)).max(axis=2) > 8


@pytest.mark.parametrize("size", [(640, 360), (500, 400)])
def test_when_everything_happens_at_once_the_middle_and_the_sky_stay_clear(open_context, said, monkeypatch, size):
    monkeypatch.setattr(Hud, "_draw_in_sight", lambda *_: None)  # the crosshair, and the marks of things in the world
    context = open_context(size)
    play = Round(context, said)
    expedition = play.expedition
    expedition.tick, expedition.cargo, expedition.fuel = ticks(241), 230, Fuel(400, 1200)
    expedition.waves = {0: Wave(play.at(-30, 5), expedition.tick, 1, expedition.tick + ticks(20))}
    pose(play, Stance.STUNNED)
    play.happen({"kind": EventKind.KILL, "actor": 0, "target": 1}, {"kind": EventKind.LOOT, "actor": 0, "cargo": 30})
    words = play.words()
    assert words & {"Wave from the left", "The planet is collapsing", "Hatter is felled"} == {"Wave from the left"}
    hud, (width, height) = painted(context), size
    assert hud.mean() > 0.1
    assert not hud[: int(0.8 * height), int(0.27 * width) : int(0.73 * width)].any()


def test_the_build_the_savings_and_the_other_weapons_show_when_they_matter(play):
    extras = {"Dash", "At risk", "Cone gun"}
    play.expedition.inventory_update = InventoryUpdate(UNDISTURBED, SaveStatus.SAVING)
    assert not extras & play.words()
    assert extras & play.words(scoreboard=True) == {"Dash", "At risk"}
    play.expedition.inventory_update = InventoryUpdate(UNDISTURBED, SaveStatus.SAVED)
    assert "Saved" in play.words()
    play.scene.hud.weapon = 2
    assert extras & play.words() == {"Cone gun"}
    assert not extras & play.words()


def test_the_death_card_holds_its_own_keys_and_lies_on_nothing(play):
    play.scene.hud.respawn_seconds, play.expedition.inventory_update = (
        3.0,
        InventoryUpdate(FULL_INVENTORY, SaveStatus.SAVED),
    )
    play.scene.spectator = replace(spectator(), camera=None, personal=True, seated=True, respawn_seconds=3.0)
    play.happen({"kind": EventKind.KILL, "actor": 1, "target": 0}, {"kind": EventKind.SPILL, "target": 0, "cargo": 9})
    assert {"Watch a player", "How did that hit me?", "Crystals mend your wounds"} <= play.words()
    assert clashes(play.said) == []


@pytest.mark.parametrize(("field", "value"), [("burst", 1.0), ("intermission", Intermission([(1, 0)], [], 2, 1500))])
def test_an_open_audit_never_sticks_out_behind_the_results(play, monkeypatch, field, value):
    drawn = []
    monkeypatch.setattr(KillOverlay, "draw_panel", lambda *_: drawn.append(True))
    play.scene.kill_audit = KillAudit(victim=0, cause=DeathCause.METEOR)
    play.words()
    setattr(play.expedition, field, value)
    play.words()
    assert drawn == [True]


def test_prompts_leave_a_replays_subject_clear(context, play, monkeypatch):
    monkeypatch.setattr(Hud, "_draw_in_sight", lambda *_: None)
    play.words(), play.words()
    play.scene.spectator = replace(
        spectator(names=False), camera=CameraKind.FOLLOW, subject=0, personal=True, live=False
    )
    assert {"Whole planet", "Players and settings", "FOLLOW"} <= play.words()
    assert clashes(play.said) == []
    assert not painted(context)[: int(0.9 * 360), int(0.27 * 640) : int(0.73 * 640)].any()


@pytest.mark.parametrize("large", [False, True])
def test_map_icons_make_room_for_each_other(play, monkeypatch, large):
    placed, draw = [], MapIcons.draw
    monkeypatch.setattr(MapIcons, "draw", lambda icons: placed.append(icons.placed) or draw(icons))
    play.words(map=large)
    scene = play.scene
    scene.characters = play.characters(*((0.1 * slot, 0) for slot in range(40)))
    scene.characters["net_state"]["team"], scene.characters["net_state"]["downed"][39] = 1, 5
    scene.pings = PingsFrame([ping_at(play.at(0, 1))], [])
    pose(play, Stance.STUNNED)
    play.words(map=large)
    calm, crowded = placed
    assert len(crowded) >= len(calm) + 3  # the ping, the boss and the downed mate are never left out
    assert all(math.dist(one[:2], other[:2]) >= one[2] + other[2] for one, other in combinations(crowded, 2))
