import numpy as np
import pytest

from game.client.expedition.objective import Tone
from game.core.quat import oriented
from game.core.vec import ZERO, unit
from game.sim.boss.sample import Stance
from game.sim.boss.seen import SeenBoss
from game.sim.rules.zone_state import FULL_PROGRESS
from game.view.audio.sound_defs import load_score, load_sound_defs
from game.view.boss.sounds import BossSounds, boss_music
from game.view.input.mapper import Panels
from tests.support.advice import advice_for
from tests.support.screen import pixels
from tests.view.expedition_frames import expedition_on
from tests.view.frames import Set, hide_hud, picture_on


@pytest.fixture
def stage():
    stage = Set()
    stage.scene.expedition = expedition_on(stage.scene.planet, 30.0)
    return stage


def pose(stage, stance, right=0.0, **changes):
    """It is 12 m ahead, and faces the player."""
    centre, heading = stage.at(right, 12, 3.0), -stage.forward
    boss = SeenBoss(
        stance, 0, -1, 3.0, 0.9, 0.0, 0.0, centre, ZERO, heading, stage.at(right, -9), oriented(unit(centre), heading),
        (1.0,) * 7, {},
    )  # fmt: skip
    stage.scene.boss = boss._replace(**changes)


def test_it_is_drawn_with_its_weak_points_and_a_red_lane_before_a_charge(context, stage):
    picture = picture_on(context)
    hide_hud(context)

    def shown():
        picture.show(stage.frame, Panels(), 1.0)
        return pixels(context)

    def changed(one, other):
        return (np.abs(one - other).sum(axis=2) > 60).sum()

    def red(image):
        return ((image[200:, :, 0] > 220) & (image[200:, :, 1] < 70)).sum()

    empty = shown()
    pose(stage, Stance.STUNNED)
    shell = shown()
    pose(stage, Stance.STUNNED, weak_points={1: stage.at(2.5, 8.5, 3.0)})
    assert changed(empty, shell) > 3000
    assert changed(shell, shown()) > 300
    pose(stage, Stance.AIMING)
    assert red(shown()) > red(shell) + 300


def test_its_bar_keeps_to_the_left_column(context, stage, said):
    pose(stage, Stance.STALKING, healths=(0.0, 0.5) + (1.0,) * 5)
    picture_on(context).show(stage.frame, Panels(), 1.0)
    assert said["The Eight Ball"][2] < 0.25
    assert said["The break"][2] < 0.25


def test_the_objective_line_warns_only_those_in_its_way(stage):
    pose(stage, Stance.AIMING)
    assert advice_for(stage.scene)[:3] == ("It will charge: get off its line", None, Tone.URGENT)
    pose(stage, Stance.AIMING, right=8.0)
    assert advice_for(stage.scene).tone == Tone.PLAIN


class Ear:
    def __init__(self):
        self.heard = []

    def play(self, name, *_, **__):
        self.heard.append(name)

    hold = play


def test_each_attack_has_a_warning_of_its_own_and_an_alarm_for_whoever_is_in_its_way(stage):
    known = load_sound_defs()

    def heard(stance, **changes):
        ear = Ear()
        sounds = BossSounds(ear)
        for each in Stance.STALKING, stance:
            pose(stage, each, **changes)
            sounds.follow(stage.scene)
        assert set(ear.heard) <= known.keys()
        return ear.heard

    assert len({heard(stance)[0] for stance in (Stance.AIMING, Stance.WINDING, Stance.LEAPING)}) == 3
    assert "boss_alarm" in heard(Stance.AIMING)
    assert "boss_alarm" not in heard(Stance.AIMING, right=8.0)
    assert all(heard(stance, wings=1.0) for stance in Stance if stance != Stance.ABSENT)


def test_its_music_plays_only_during_the_fight(stage):
    pose(stage, Stance.STALKING)
    assert load_score(boss_music(stage.scene)).stems
    for stance in Stance.ASLEEP, Stance.POTTED:
        pose(stage, stance)
        assert not boss_music(stage.scene)


def test_the_sleeping_boss_calls_nobody_away_from_a_capture(stage):
    scene, expedition = stage.scene, stage.scene.expedition
    expedition.tick = expedition.timeline.boss_hatches(expedition.rules.boss) - 600
    pose(stage, Stance.ASLEEP)
    assert advice_for(scene)[:2] == ("Get ready: the Eight Ball hatches in 10 s", None)
    scene.hud.zone, scene.zones["dormant"][0] = 0, False
    scene.zones["claimant"][0], scene.zones["progress"][0] = scene.players[scene.slot].team, FULL_PROGRESS // 2
    assert "hatches" not in advice_for(scene).text
