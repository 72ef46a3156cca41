import math

import pytest

from game.sim.command import STICK, Button
from game.sim.net_state import Signal
from tests.ai.stages import FOOT, attackers, field_on, remembered
from tests.support.scenes import Stage


def sentry(field, stage, right=0.0, forward=0.0):
    """A grunt that stands and faces forward, whatever it senses."""
    (bot,) = field.squad("grunt", ["Burst rifle"], [stage.at(right, forward)], stage.at(right, forward + 9))
    bot.behaviours = []
    return bot


def wait(field, seconds):
    for _ in field.run(seconds):
        pass


def walled():
    return Stage().box((-6, 6), (5, 5.4), (FOOT, 4.0))


@pytest.mark.parametrize(
    ("stage", "place", "seen"),
    [(Stage(), (0, 12), True), (Stage(), (6, 10), True), (Stage(), (12, 2), False), (Stage(), (0, -4), False)]
    + [(walled(), (0, 12), False)],
)
def test_sight_needs_the_cone_and_a_clear_line(stage, place, seen):
    field = field_on(stage)
    bot, player = sentry(field, stage), field.person(stage.at(*place), stage.at(0, 0))
    wait(field, 0.3)
    assert (player in remembered(field, bot)) == seen


@pytest.mark.parametrize(("held", "heard"), [(Button.CROUCH, False), (Button.AIM, False), (Button.SPRINT, True)])
def test_one_can_creep_up_from_behind_but_not_run(held, heard):
    stage = Stage()
    field = field_on(stage)
    bot, player = sentry(field, stage), field.person(stage.at(0, -9), stage.at(0, 0))
    wait(field, 0.3)
    field.world.commands[player].forward, field.world.commands[player].buttons = STICK, held
    while field.distance(player, bot.slot) > 3.0:
        field.step()
    assert (player in remembered(field, bot)) == heard


def test_a_shot_is_placed_roughly_and_the_memory_stays_there_and_fades():
    stage = walled()
    field = field_on(stage)
    bot, player = sentry(field, stage), field.person(stage.at(0, 14), stage.at(0, 30))
    wait(field, 0.3)
    field.aim(player, stage.at(0, 30, 2), fire=True)
    wait(field, 0.5)
    heard = remembered(field, bot)[player].position.copy()
    assert 0.1 < math.dist(heard, field.position(player)) < 3.0
    field.world.characters[player].position[:] = stage.at(-5, 9, 0.1)
    wait(field, 5.0)
    contact = remembered(field, bot)[player]
    assert contact.position.tolist() == heard.tolist()
    assert 0.2 < contact.confidence < 0.5
    wait(field, 7.0)
    assert not remembered(field, bot)


def test_a_squadmate_is_told_and_a_stranger_is_not():
    stage = walled()
    field = field_on(stage)
    _, mate = field.squad("grunt", ["Burst rifle"] * 2, [stage.at(0, 7), stage.at(0, 0)], stage.at(0, 20))
    stranger, player = sentry(field, stage, 2.0), field.person(stage.at(0, 18), stage.at(0, 0))
    wait(field, 0.4)
    assert not remembered(field, mate)  # the first has yet to react
    wait(field, 0.4)
    assert math.dist(remembered(field, mate)[player].position, field.position(player)) < 0.3
    assert not remembered(field, stranger)


def test_a_hit_from_behind_turns_a_grunt_round():
    stage = Stage()
    field = field_on(stage)
    bot, player = sentry(field, stage), field.person(stage.at(0, -15), stage.at(0, 0))
    wait(field, 0.3)
    field.aim(player, stage.at(0, 0, 1.1), fire=True)
    signals = {field.net_state(bot.slot).signal for _ in field.run(2.0)}
    assert remembered(field, bot)[player].in_sight
    assert Signal.WARNING in signals


@pytest.mark.parametrize(("level", "seconds"), [("easy", 0.6), ("normal", 0.35), ("hard", 0.22)])
def test_a_rival_fires_no_sooner_than_it_can_react(level, seconds):
    stage = Stage()
    field = field_on(stage)
    bot = field.rival(stage.at(0, 0), stage.at(0, 9), level)
    bot.behaviours = []
    field.person(stage.at(0, 14), stage.at(0, 0))
    first = next(tick for tick, events in enumerate(field.run(2.0)) if attackers(events))
    assert seconds <= first / 60 < seconds + 0.25


def test_a_crowd_too_big_to_remember_still_gets_shot_at():
    stage = Stage()
    field = field_on(stage)
    bot = sentry(field, stage)
    for number in range(14):
        field.person(stage.at(number - 7, 12), stage.at(0, 0))
    assert any(bot.slot in attackers(events) for events in field.run(3.0))
