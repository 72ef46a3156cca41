"""Shoves, and who is credited with the fall."""

import numpy as np
import pytest

from game.core.vec import length, vec
from game.planet.planet import Surface
from game.sim.birds.flocks import add_flock
from game.sim.character.conditions.shoved import shove
from game.sim.events import EventFlag, EventKind
from game.sim.limits import NOBODY
from game.sim.net_state import Archetype, MoveMode
from game.sim.rules.spawning import remove_character
from game.sim.world import Score
from tests.sim.combat.rigs import SHOOTER, Duel, of_kind
from tests.support.drills.hitreg_cast import CONE, RIFLE, TEAPOT
from tests.support.scenes import ARCHETYPES, TUNING, Stage


def hardy(duel, right, forward, archetype=Archetype.PLAYER, **options):
    slot = duel.add(right, forward, archetype=archetype, **options)
    duel.world.characters[slot].vitals.health = 1000.0
    return slot


def place(duel, slot):
    return duel.stage.local(duel.world.characters[slot].position)


def thrown_by(weapon, metres, archetype=Archetype.PLAYER):
    duel = Duel(weapon)
    slot = hardy(duel, 0.0, metres, archetype)
    duel.fire(duel.body(slot), 2.0)
    return place(duel, slot).y - metres


def test_the_cone_gun_shoves_less_from_afar_a_rifle_not_at_all_and_a_rook_hardly_moves():
    near = thrown_by(CONE, 4.0)
    assert near > 2.5
    assert 0.0 < thrown_by(CONE, 17.0) < near / 2
    assert thrown_by(RIFLE, 4.0) == pytest.approx(0.0, abs=0.01)
    assert thrown_by(CONE, 4.0, ARCHETYPES["rook"]) == pytest.approx(0.0, abs=0.1)


def test_a_blast_throws_enemies_outwards_but_not_team_mates_or_the_protected():
    duel = Duel(TEAPOT)
    left, right = hardy(duel, -2.0, 2.5), hardy(duel, 2.0, 2.5)
    mate, protected = hardy(duel, -1.0, 4.0, team=1), hardy(duel, 1.0, 4.0)
    duel.world.characters[protected].vitals.protection = 600
    duel.fire(duel.stage.at(0.0, 2.5), 2.0)
    assert place(duel, left).x < -5.0 < 5.0 < place(duel, right).x
    assert [place(duel, slot).y for slot in (mate, protected)] == pytest.approx([4.0, 4.0], abs=0.02)


def test_a_teapot_underfoot_is_a_high_jump_and_one_further_off_still_bounces():
    duel = Duel(TEAPOT)
    duel.pull(duel.stage.at(0.0, 0.2))
    heights = [(duel.step(), place(duel, SHOOTER).z)[1] for _ in range(120)]
    assert 4.0 < max(heights) < 6.0
    assert not duel.world.characters[SHOOTER].shoved.credited
    assert len(of_kind(duel.fire(duel.stage.at(0.0, 6.0), 3.1), EventKind.IMPACT)) > 1


def by_the_lava():
    duel = Duel(CONE, Stage().box((-3.0, 3.0), (5.0, 11.0), (-1.0, 0.15), Surface.LAVA))
    return duel, duel.add(0.0, 4.0, archetype=Archetype.PLAYER)


def test_a_shove_into_lava_is_the_shovers_kill():
    duel, victim = by_the_lava()
    duel.world.scores[SHOOTER] = Score()
    (kill,) = of_kind(duel.fire(duel.body(victim), 4.0), EventKind.KILL)
    assert (kill["actor"], kill["flags"]) == (SHOOTER, EventFlag.BURN | EventFlag.SHOVED)
    assert duel.world.scores[SHOOTER].kills == 1


@pytest.mark.parametrize("why", ["recovered", "left"])
def test_the_credit_lapses(why):
    duel, victim = by_the_lava()
    character = duel.world.characters[victim]
    character.vitals.health, character.vitals.shield = 10.0, 0.0
    shove(character, -duel.stage.forward * 3.0, SHOOTER)
    if why == "left":
        remove_character(duel.world, SHOOTER)
    else:
        duel.run(TUNING.match.shove.safe_seconds + 0.4)
    character.position = duel.stage.at(0.0, 9.0, 0.3)
    (kill,) = of_kind(duel.run(1.5), EventKind.KILL)
    assert (kill["actor"], kill["flags"]) == (NOBODY, EventFlag.BURN)


def test_a_shove_stops_a_charge_and_leaves_the_dead_alone():
    duel = Duel(CONE)
    me, back = duel.world.characters[SHOOTER], -duel.stage.forward * 8.0
    me.velocity = duel.stage.forward * 11.0
    shove(me, back, NOBODY)
    assert np.dot(me.velocity, duel.stage.forward) == pytest.approx(-8.0)
    me.mode, me.velocity = MoveMode.DEAD, (0.0, 0.0, 0.0)
    shove(me, back, NOBODY)
    assert (me.mode, length(vec(me.velocity))) == (MoveMode.DEAD, 0.0)


@pytest.mark.parametrize(("team", "strikes"), [(2, 1), (1, 0)])
def test_a_felled_bird_bowls_over_an_enemy_of_its_shooter(team, strikes):
    duel = Duel(RIFLE)
    victim = hardy(duel, 2.0, 19.0, team=team)
    add_flock(duel.world, duel.stage.at(0.0, 12.0), duel.stage.forward, members=1)
    duel.run(0.5)
    hits = of_kind(duel.fire(vec(duel.world.flocks[0].birds[0].position), 2.5))
    assert hits[["actor", "flags"]].tolist() == [(SHOOTER, EventFlag.PECK | EventFlag.SHOVED)] * strikes
    assert (place(duel, victim).y > 22.0) == bool(strikes)
