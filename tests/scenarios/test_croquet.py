"""A croquet ball's lap as clients have it: its owner, a latecomer to its lane and a replay."""

import math
from contextlib import closing

import numpy as np
import pytest

from game.client.prediction.controls import Control
from game.core.vec import cross, unit, vec
from game.planet.traces import ray
from game.server.ai_interface import NullAi
from game.sim.combat.orbit import landing_seconds, lane_point
from game.sim.events import EventKind
from game.sim.expedition.cargo import deposit
from game.sim.limits import TICK, ticks
from game.view.croquet.balls import balls_in, threat_to_player
from tests.support.drills.hitreg_cast import CROQUET, armed
from tests.support.recordings import Audience, recorded_match

LANDING = landing_seconds(CROQUET.bullet)
LINKS = {"Ann": "bad", "Bob": "lan"}


class Lap:
    """Ann fires one ball. Bob is a quarter of the way round to one side, and steps into the lane before it lands."""

    def __init__(self, path):
        self.path = path
        self.match, recorder = match, _ = recorded_match(path, tuning=armed(CROQUET), controller=NullAi())
        self.ann, self.bob = (match.join(name, link, fps=20, settle=0.0) for name, link in LINKS.items())
        spawns = match.world.planet.spawns
        home, heading = vec(spawns[0].position), vec(spawns[0].heading)
        aside = spawns["position"][np.argmax(spawns["position"] @ cross(unit(home), heading))]
        for player, ground in ((self.ann, home), (self.bob, aside)):
            match.place(player, ground, home + heading * 5.0)
        match.run(1.5)
        self.true, self.drawn, self.warned = {}, {name: [] for name in LINKS}, {}
        match.watch = self._after_tick
        for name, player in zip(self.drawn, match.players, strict=True):
            player.watch = lambda player, name=name: self._after_frame(name, player)
        self.ann.controls.pressed.add(Control.FIRE)
        match.run_until(lambda: ticks(LANDING - 2.5) in self.true, 10.0)
        ball = match.world.bullets.rows[0]
        self.fired = match.world.tick - int(ball.age)
        match.place(self.bob, self._open_ground(ball), home)
        match.run(5.0)
        recorder.close()

    def _open_ground(self, ball):
        collision = self.match.world.planet.collision
        grounds = [lane_point(collision, vec(ball.muzzle), vec(ball.axis), ahead) for ahead in np.arange(-29.0, -9.0)]
        return next(one for one in grounds if not ray(collision, one + unit(one) * 0.1, one + unit(one) * 5.0).hit)

    def _after_tick(self, match):
        for ball in match.world.bullets.rows[: match.world.bullets.count]:
            self.true[int(ball.age)] = vec(ball.position)

    def _after_frame(self, name, player):
        self.drawn[name] += [(ball.age, ball.position) for ball in balls_in(player.scene)]
        if ball := threat_to_player(player.scene):
            self.warned.setdefault(name, ball.lands_in)

    def error(self, age, place):
        ages = np.array(list(self.true)) * TICK
        return math.dist(place, [np.interp(age, ages, axis) for axis in np.transpose(list(self.true.values()))])


@pytest.fixture(scope="module")
def lap(tmp_path_factory):
    return Lap(tmp_path_factory.mktemp("croquet") / "lap.wfreplay")


def test_its_owner_sees_it_where_the_server_has_it_all_the_way_round(lap):
    ages = [age for age, _ in lap.drawn["Ann"]]
    assert (ages[0] < 1.0, ages[-1] > CROQUET.bullet.seconds - 0.2, np.diff(ages).max() < 0.2) == (True, True, True)
    assert max(lap.error(*drawn) for drawn in lap.drawn["Ann"][:-1]) < 0.05
    assert len(lap.ann.scene.tracers) == 0


def test_whoever_comes_late_to_its_lane_is_warned_and_sees_it_hit(lap):
    assert lap.warned["Bob"] > 0.9
    assert lap.warned["Ann"] > 1.9
    assert max(lap.error(*drawn) for drawn in lap.drawn["Bob"][:-1]) < 0.1
    for player in (lap.ann, lap.bob):
        hits = [event for event in player.events if event.kind == EventKind.HIT and event.target == lap.bob.slot]
        assert [hit.damage for hit in hits] == [CROQUET.bullet.damage * CROQUET.bullet.orbit.return_factor]


def test_it_is_withheld_until_it_could_be_seen(lap):
    assert 1.9 < lap.drawn["Bob"][0][0] < 3.5
    assert [event for event in lap.bob.events if event.kind == EventKind.SHOT] == []


def test_a_replay_has_it_after_a_jump_to_any_part_of_its_lap(lap):
    audience = Audience(lap.path)
    audience.playhead.paused = True
    for seconds in (7.6, 1.5, 4.3):
        (ball,) = balls_in(audience.at(lap.fired + ticks(seconds)))
        assert ball.age == pytest.approx(seconds, abs=0.1)
        assert lap.error(ball.age, ball.position) < 0.2


@pytest.mark.parametrize("exit_", ["boards", "gives way to a bot in a pause"])
def test_it_is_gone_from_every_screen_and_from_the_replay_when_its_owner_leaves_play(tmp_path, exit_):
    match, recorder = recorded_match(tmp_path / "exit", tuning=armed(CROQUET), controller=NullAi(), bots=1)
    ann, eye = match.join("Ann", fps=20, settle=0.5), match.join("Eye", fps=20, settle=0.0, spectate=True)
    ann.controls.pressed.add(Control.FIRE)
    match.run_until(lambda: balls_in(ann.scene) and balls_in(eye.scene), 3.0)
    left = match.world.tick
    if exit_ == "boards":
        deposit(match.world, match.world.expedition, ann.slot, boarding=True)
    else:
        for line in ("pause", "spectate Ann", "resume"):
            match.server.commands.run(line, match.now)
            match.run(0.1)
    match.run(0.6)
    recorder.close()
    assert (match.world.bullets.count, len(ann.scene.tracers), len(eye.scene.tracers)) == (0, 0, 0)
    audience = Audience(tmp_path / "exit")
    with closing(audience.replay_player):
        assert [len(audience.at(left + age).tracers) for age in (10, -3)] == [0, 1]
