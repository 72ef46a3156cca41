"""Birds through the whole game: server, link and client."""

import numpy as np
import pytest

from game.client.prediction.controls import Control, Controls
from game.core.vec import unit, vec
from game.server.ai_interface import NullAi
from game.sim.birds.damage import frighten
from game.sim.birds.flocks import add_flock, order_dive
from game.sim.birds.sample import BirdFlight
from game.sim.events import EventFlag, EventKind
from game.sim.lag_compensation.options import RewindMode
from game.sim.limits import FIRST_BIRD
from tests.support.birds import Sightings, retuned
from tests.support.scenes import TUNING
from tests.support.stepper import Match

RIFLE, CONE, TEAPOT, BLADE, NEEDLES, CROQUET = range(6)
STEADY = {"aimed_spread_degrees": 0.0, "burst": 1}
HARDY = retuned(TUNING, birds={"health": 1e6}, weapons={"weapons": {RIFLE: STEADY, NEEDLES: STEADY}})


class Shoot:
    """One player on a bad link, on the practice range, and a flock that each trial arranges."""

    def __init__(self):
        self.match = Match(HARDY, NullAi(), practice=True)
        self.player = self.match.join(link="bad", fps=30.0)
        self.world, me = self.match.world, self.player.character
        self.feet, self.up, self.ahead = (
            me.position.copy(),
            np.array(unit(vec(me.position))),
            self.world.planet.spawns[0].heading,
        )
        self.right = np.cross(self.ahead, self.up)
        add_flock(self.world, vec(self.feet + self.ahead * 10.0), vec(self.right))
        self.flock, self.hitreg_options = (
            self.world.flocks[0],
            self.world.combat.shooters[self.player.slot].hitreg_options,
        )

    def pin(self, weapon, *places, velocity=0.0):
        """Hold the first birds at (right, ahead, height), or fly them through there after a second, with no others."""
        birds, start = self.flock.birds, self.world.tick
        places = self.feet + np.array(places) @ np.array([self.right, self.ahead, self.up])

        def hold(_match):
            birds["flight"], birds["until"], self.flock.break_tick = BirdFlight.ABSENT, 1 << 40, -1000
            held = birds[: len(places)]
            held["position"] = places + self.right * velocity * ((self.world.tick - start) / 60 - 1.5)
            held["flight"], held["velocity"] = BirdFlight.LOOSE, 0.0

        self.match.watch, self.player.controls.weapon = hold, weapon
        self.match.run(1.0)

    def fire(self, offset=0.0, seconds=1.0):
        """At the first bird as drawn, or so far to its right. Returns the predicted hits and the server's."""
        frames = iter(range(1000))

        def hands(player):
            controls = Controls(held={Control.AIM}, pressed={Control.FIRE} if next(frames) == 10 else set())
            return player.turn_to(vec(player.scene.birds[0].position + self.right * offset), controls)

        self.player.script, self.player.events = hands, []
        self.match.run(0.4 + seconds)
        self.player.script = None
        hits = [event for event in self.player.events if event.kind == EventKind.BIRD_HIT]
        return [hit for hit in hits if hit.flags & EventFlag.PREDICTED], [
            hit for hit in hits if not hit.flags & EventFlag.PREDICTED
        ]


@pytest.fixture(scope="module")
def shoot():
    return Shoot()


def numbers(hits):
    return [int(hit.target) - FIRST_BIRD for hit in hits]


@pytest.mark.parametrize(("weapon", "ahead", "speed"), [(RIFLE, 6, 5), (CONE, 6, 5), (NEEDLES, 4, 5), (BLADE, 1.5, 1)])
def test_the_server_strikes_a_moving_bird_at_the_very_point_that_its_shooter_saw(shoot, weapon, ahead, speed):
    shoot.pin(weapon, (0, ahead, 1.8), velocity=speed)
    seen, confirmed = shoot.fire()
    assert numbers(seen) == numbers(confirmed) == [0]
    assert not confirmed[0].flags & (EventFlag.NEAR_MISS | EventFlag.CLAMPED)
    assert confirmed[0].position == pytest.approx(seen[0].position, abs=0.02)


def test_without_the_rewind_that_shot_misses(shoot):
    shoot.hitreg_options.rewind = RewindMode.NONE
    shoot.pin(RIFLE, (0, 6, 1.8), velocity=5)
    seen, confirmed = shoot.fire()
    shoot.hitreg_options.rewind = RewindMode.POSE
    assert (numbers(seen), confirmed) == ([0], [])


@pytest.mark.parametrize(("weapon", "struck"), [(RIFLE, [0]), (NEEDLES, [0, 1]), (CONE, [0, 1, 2])])
def test_birds_in_a_row_are_struck_in_order_and_once_each(shoot, weapon, struck):
    shoot.pin(weapon, (0, 5, 1.9), (0, 6, 2.0), (0, 7, 2.1))
    assert numbers(shoot.fire()[1]) == struck


@pytest.mark.parametrize(("offset", "flags"), [(0.55, [EventFlag.NEAR_MISS]), (0.85, [])])
def test_a_near_miss_counts_and_a_wider_one_does_not(shoot, offset, flags):
    shoot.pin(RIFLE, (0, 8, 3))
    assert [hit.flags & EventFlag.NEAR_MISS for hit in shoot.fire(offset)[1]] == flags


def test_a_teapot_hits_one_bird_and_its_blast_those_within_reach(shoot):
    shoot.pin(TEAPOT, (0, 3.5, 3.5), (2, 3.5, 3.5), (6.5, 3.5, 3.5))
    hits = shoot.fire(seconds=2.0)[1]  # its flight leaves no time in one second for a lost packet
    assert sorted(zip(numbers(hits), (bool(hit.flags & EventFlag.SPLASH) for hit in hits), strict=True)) == [
        (0, False), (0, True), (1, True),
    ]  # fmt: skip


def test_a_croquet_ball_goes_through_birds_in_a_line(shoot):
    shoot.pin(CROQUET, (0, 5, 2.5), (0, 6.5, 2.85), (3, 5, 2.5))
    assert numbers(shoot.fire(seconds=1.5)[1]) == [0, 1]
    shoot.world.bullets.count = 0  # or it would come round in a later test


def test_a_damage_upgrade_counts_against_birds(shoot):
    amounts = []
    for extra in (0.5, 0.0):
        shoot.player.character.modifiers.extra_damage = extra
        shoot.pin(RIFLE, (0, 6, 1.8))
        amounts += [hit.damage for hit in shoot.fire()[1]]
    assert amounts[0] == pytest.approx(1.5 * amounts[1], rel=0.02)


def test_no_weapon_reaches_a_bird_under_the_ground(shoot):
    for weapon in (RIFLE, CONE):
        shoot.pin(weapon, (0, 3, -0.6))
        assert shoot.fire() == ([], [])


def test_a_break_and_a_dive_are_drawn_smoothly_and_told_as_events():
    shoot, sightings = Shoot(), Sightings()
    match, player, flock = shoot.match, shoot.player, shoot.flock
    match.watch = lambda _: sightings.tick(shoot.world)
    player.watch = lambda _: sightings.frame(
        player.client.play.view, *(player.scene.birds[f] for f in ("name", "position"))
    )
    match.run(1.0)
    for _ in range(3):  # one run of lost packets can spoil over a twentieth of a single break
        frighten(flock, vec(flock.centre), shoot.world.tick, shoot.world.packed_tuning.birds)
        match.run(5.0)
    flock.prey[:], player.character.vitals.protection = shoot.feet + shoot.up, 0
    assert order_dive(shoot.world, flock, 3)
    match.run(3.5)

    assert np.percentile(np.concatenate(sightings.errors), 95) < 0.15
    assert np.mean(np.concatenate(sightings.jumps) > 0.1) < 0.005  # only after two or more losses in a row
    kinds = [event.kind for event in player.events]
    assert (kinds.count(EventKind.BIRD_SCATTER), kinds.count(EventKind.BIRD_WARNING)) == (3, 3)
    assert EventKind.BIRD_CLICK in kinds
    assert [event.flags for event in player.events if event.kind == EventKind.HIT] == [EventFlag.PECK] * 3

    flock.birds[0].flight, flock.birds[0].until = BirdFlight.FELLED, shoot.world.tick + 20
    match.run(1.2)
    assert [event.target for event in player.events if event.kind == EventKind.BIRD_BURST] == [FIRST_BIRD]

    flock.centre[:] = flock.goal[:] = -flock.centre
    match.run(1.5)
    assert not len(player.scene.birds)
    assert not shoot.world.combat.flock_sent_masks[player.slot, 0] & 0xFFFF
