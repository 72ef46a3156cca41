"""The rook and the grinner, against players and against rivals."""

import pytest

from game.sim.character.conditions.shoved import shove
from game.sim.character.state import LeapPhase
from game.sim.command import STICK, Button, pressed_again
from game.sim.events import EventKind
from game.sim.limits import TICK, ticks
from game.sim.net_state import MoveMode, Signal
from game.sim.rules.spawning import remove_character
from tests.ai.stages import FOOT, field_on
from tests.support.scenes import SPECIES, TUNING, Stage

STAGE = Stage()
ROOK, GRINNER, PINNED = SPECIES["rook"].leap, SPECIES["grinner"].leap, TUNING.match.pinned


def meeting(species, metres, stage=STAGE, height=0.0):
    """A field, with a player at its centre and a creature ahead."""
    field, here, there = field_on(stage), stage.at(0, 0, height), stage.at(0, metres)
    player = field.person(here, there)
    (creature,) = field.squad(species, ["Burst rifle"], [there], here)
    return field, field.world.characters[player], creature.slot


def until(field, condition, seconds):
    """Returns how many seconds it took."""
    start = field.world.tick
    for _ in field.run(seconds):
        if condition():
            return (field.world.tick - start) * TICK
    pytest.fail(f"still waiting after {seconds} s")


def hits_on(events, slot):
    return events[(events["kind"] == EventKind.HIT) & (events["target"] == slot)]


@pytest.mark.parametrize(("species", "metres"), [("rook", 12), ("grinner", 8)])
def test_each_warns_before_it_hurts_and_fires_no_weapon(species, metres):
    field, _, creature = meeting(species, metres)
    signals = []
    for events in field.run(6.0):
        assert EventKind.SHOT not in events["kind"]
        if len(hits_on(events, 0)):
            break
        signals.append(field.net_state(creature).signal)
    else:
        pytest.fail("it never hurt")
    assert signals.count(Signal.COILING) == ticks(SPECIES[species].leap.warning_seconds)
    assert Signal.LEAPING in signals


@pytest.mark.parametrize(("jumps_at", "strikes"), [(None, 1), (3.5, 0), (9.5, 1)])
def test_a_wave_strikes_once_unless_it_is_jumped_in_time(jumps_at, strikes):
    field, _, slot = meeting("rook", 14 - 0.1)
    rook, presses, hits = field.world.characters[slot], field.world.commands[0].presses, []
    until(field, lambda: rook.wave.running, 4.0)
    for events in field.run(ROOK.recovery_seconds):
        hits += hits_on(events, 0)["damage"].tolist()
        gap = field.distance(0, slot) - (field.world.tick - rook.wave.began) * TICK * ROOK.wave.speed
        if jumps_at and gap < jumps_at:
            presses.jump, jumps_at = pressed_again(presses.jump), None
    assert hits == [ROOK.wave.damage] * strikes
    assert (STAGE.local(field.position(0)).y < -3.0) == bool(strikes)


def test_a_wave_passes_under_a_tall_prop():
    field, me, slot = meeting("rook", 12, Stage().box((-1, 1), (-1, 0.3), (FOOT, 6.0)), height=6.0)
    until(field, lambda: field.world.characters[slot].wave.running, 6.0)
    list(field.run(2.0))
    assert me.vitals.hurt_tick == 0


def test_rivals_jump_most_waves_and_the_better_ones_more():
    struck = {}
    for level in ("easy", "hard"):
        field = field_on(STAGE)
        rivals = [field.rival(STAGE.at(x, 0), STAGE.at(0, 12), level, team=1) for x in range(-7, 8, 2)]
        (rook,) = field.squad("rook", ["Burst rifle"], [STAGE.at(0, 12)], STAGE.at(0, 0))
        waves, hits, characters = set(), 0, field.world.characters
        homes = characters["position"].copy()
        for rival in rivals:
            rival.behaviours = []
            field.world.characters[rival.slot].arms.cooldown = 10**6
        for events in field.run(26.0):
            field.heal()
            hits += (events["kind"] == EventKind.HIT).sum()
            waves.add(characters[rook.slot].wave.began)
            if field.net_state(rook.slot).signal == Signal.COILING:
                characters["position"] = homes
        struck[level] = hits / ((len(waves) - 1) * len(rivals))
    assert struck["hard"] < 0.25 < struck["easy"] < 0.7


@pytest.mark.parametrize("turns", [False, True])
def test_a_grinner_catches_a_straight_run_but_not_a_change_of_direction(turns):
    field, me, slot = meeting("grinner", 8)
    leap, command = field.world.characters[slot].leap, field.world.commands[0]
    until(field, lambda: leap.phase == LeapPhase.COILING and leap.tick > 30, 3.0)
    command.right = STICK
    until(field, lambda: leap.phase == LeapPhase.FLYING and leap.tick > ticks(0.3), 2.0)
    command.right = -STICK if turns else STICK
    list(field.run(0.6))
    assert (me.pinned, leap.phase) == ((False, LeapPhase.RECOVERING) if turns else (True, LeapPhase.PINNING))


@pytest.fixture
def pinned():
    field, me, slot = meeting("grinner", 8)
    until(field, lambda: me.pinned, 4.0)
    return field, me, slot


def test_a_pinned_player_can_neither_move_nor_fire_and_dies_of_it(pinned):
    field, me, slot = pinned
    start, command = field.position(0), field.world.commands[0]
    command.forward, command.buttons = STICK, Button.FIRE
    list(field.run(2.0))
    assert (me.arms.shots, field.position(0)) == (0, pytest.approx(start, abs=0.01))
    until(field, lambda: me.mode == MoveMode.DEAD, 150.0 / GRINNER.pin.damage_per_second)
    field.step()
    assert (me.pinned, field.world.characters[slot].leap.phase) == (False, LeapPhase.RECOVERING)


@pytest.mark.parametrize("taps", [False, True])
def test_a_lone_player_struggles_free_and_is_spared_for_a_while(pinned, taps):
    field, me, _ = pinned
    command = field.world.commands[0]

    def strain():
        command.buttons = 0 if taps else Button.JUMP
        command.presses.jump = (
            pressed_again(command.presses.jump) if field.world.tick % 12 == 0 else command.presses.jump
        )
        return not me.pinned

    assert until(field, strain, 3.0) == pytest.approx(PINNED.struggle_seconds, abs=0.25)
    assert me.vitals.health == TUNING.match.health.health
    assert not any(me.pinned for _ in field.run(PINNED.grace_seconds - 0.1))


def test_a_player_with_a_mate_at_hand_must_wait_but_not_for_ever():
    field, me, _ = meeting("grinner", 8)
    field.person(STAGE.at(0, -25), STAGE.at(0, 0), team=1)
    until(field, lambda: me.pinned, 4.0)
    field.world.commands[0].buttons = Button.JUMP
    expected = PINNED.patience_seconds + PINNED.struggle_seconds
    assert until(field, lambda: not me.pinned, 10.0) == pytest.approx(expected, abs=0.1)


@pytest.mark.parametrize("how", ["shot", "touch", "shove", "gone"])
def test_what_frees_a_pinned_player(pinned, how):
    field, me, slot = pinned
    mate = field.person(STAGE.at(1.2 if how == "touch" else 9, 0), STAGE.at(0, 0), team=1)
    list(field.run(0.2))
    assert me.pinned
    if how == "shot":
        field.aim(mate, field.body(slot, 2), fire=True)
    elif how == "shove":
        shove(field.world.characters[slot], STAGE.right * 6.0, mate)
    elif how == "gone":
        field.bot_manager.dismiss(slot)
        remove_character(field.world, slot)
    until(field, lambda: not me.pinned, 0.5)


def test_a_rival_comes_round_a_wall_to_free_its_mate():
    field, me, _ = meeting("grinner", 8, Stage().box((-6, 6), (-8, -7.5), (FOOT, 6.0)))
    until(field, lambda: me.pinned, 4.0)
    field.rival(STAGE.at(0, -18), STAGE.at(0, -30), team=1)
    assert until(field, lambda: not me.pinned, 4.0) > 1.0


def test_a_rook_does_not_leap_where_there_is_no_ground():
    island = Stage(size=4.0, cells=4).box((-1.5, 1.5), (11.0, 14.0), (FOOT, 0.0))
    field = field_on(island)
    field.person(island.at(0, 12), island.at(0, 0))
    (rook,) = field.squad("rook", ["Burst rifle"], [island.at(0, 2)], island.at(0, 12))
    until(field, lambda: field.world.characters[rook.slot].wave.running, 4.0)
    assert island.local(field.position(rook.slot)).y < 4.0
