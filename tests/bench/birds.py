"""Billiard birds, hunted by one player on `bad`. The `ai` benchmark includes these figures.

The player meets one flock after another: watches it, fires single shots into it, and sees it regroup. That gives few
hits, so the agreement also counts drills: rapid fire at birds that scatter but cannot die.
"""

import math
import random
from types import SimpleNamespace

import numpy as np

from game.client.prediction.controls import Control, Controls
from game.core.kernels import new_row
from game.core.vec import length, unit, vec
from game.planet.traces import ray
from game.protocol.birds import flock_stream
from game.protocol.snapshot import new_snapshot_cache
from game.sim.birds.damage import frighten
from game.sim.birds.sample import BirdFlight
from game.sim.events import EventKind, logged
from game.sim.limits import FIRST_BIRD, FLOCK_SIZE, MAX_BIRDS, SNAPSHOT_TICKS, TICK, TICK_RATE
from game.view.characters.birds import write_birds
from game.view.effects.instance_buffer import InstanceBuffer
from netcode.replication.baselines import write_entities
from tests.support.birds import Aviary, Sightings, retuned
from tests.support.scenes import TUNING
from tests.support.stepper import Match

# Single shots, and no near-miss sweep to confirm what the rewind got wrong.
_TUNING = retuned(TUNING, rewind={"near_miss_npcs": 0.0}, weapons={"weapons": {0: {"burst": 1}}})
_DRILL = retuned(_TUNING, birds={"health": 1e6}, weapons={"weapons": {0: {"interval": 0.1, "magazine": 0}}})
_BULLET = _TUNING.weapons.weapons[0].bullet
_WATCH_SECONDS, _LINGER_SECONDS = 1.1, 2.0  # before the first aim, and after the last shot
_AIM_ERROR = 0.2  # metres, so that many hits are at the rim
_SETTLE_SECONDS = 12.0


class Hunt:
    def __init__(self, seed, tuning=_TUNING):
        self.match = Match(tuning, Aviary(2.0), seed=seed)
        self.player = self.match.join(link="bad", fps=30.0, seed=seed)
        self.sightings, self.regroups = Sightings(), []
        self.bits, self.bird_seconds = 0, 0.0
        self.hits_seen = self.hits_confirmed = 0
        self._random = random.Random(seed)
        self._play, self._target, self._firing, self._counting = self.player.client.play, None, False, True
        self._screens, self._screen, self._last_command = {}, None, self._play.prediction.tick
        self._shot_ticks, self._hits, self._scattered = {}, set(), {}
        self.match.watch, self.player.watch, self.player.script = self._after_tick, self._after_frame, self._mapper
        self._weigh_snapshots()

    def run(self, encounters, shots=6, shot_seconds=0.9):
        match, world = self.match, self.match.world
        for encounter in range(encounters):
            flock = encounter % len(world.flocks)
            self._stand_near(world.flocks[flock])
            match.run(_WATCH_SECONDS)
            for _ in range(shots):
                self._target = self._pick(flock)
                match.run(shot_seconds)
                self._firing = True
                self._startle_a_far_flock()
            match.run(_LINGER_SECONDS)
        self._judge_shots()
        return self

    def settle(self):
        """Let the last breaks end. One that does not counts with the time that it has had."""
        match, end, self._counting = self.match, self.match.now + _SETTLE_SECONDS, False
        match.paused.add(self.player)
        match.run_until(lambda: not self._scattered or match.now > end, math.inf)
        self.regroups += [(match.world.tick - tick) * TICK for tick in self._scattered.values()]
        return self

    def _stand_near(self, flock):
        spawns, centre, collision = self.match.world.planet.spawns["position"], vec(flock.centre), self._collision
        sites = spawns[np.argsort(np.abs(np.linalg.norm(spawns - centre, axis=1) - self._random.uniform(10, 25)))]
        site = next(site for site in map(vec, sites) if not ray(collision, site + unit(site) * 1.4, centre).hit)
        self.match.place(self.player, site, centre)

    @property
    def _collision(self):
        return self.match.world.planet.collision

    def _pick(self, flock):
        birds = self.player.scene.birds
        birds = birds[((birds["name"] - FIRST_BIRD) // FLOCK_SIZE == flock) & (birds["flight"] != BirdFlight.FELLED)]
        error = np.array([self._random.gauss(0.0, _AIM_ERROR) for _ in range(3)])
        return (self._random.choice(birds["name"].tolist()), error) if len(birds) else None

    def _startle_a_far_flock(self):
        """For more breaks than one player can cause, among other scenery."""
        world = self.match.world
        index = self._random.randrange(len(world.flocks))
        flock = world.flocks[index]
        far = length(vec(flock.centre) - vec(self.player.character.position)) > _TUNING.birds.samples.reach
        if far and index not in self._scattered:
            frighten(flock, vec(flock.birds[0].home), world.tick, world.packed_tuning.birds)

    def _mapper(self, player):
        controls, birds = Controls(held={Control.AIM}), player.scene.birds
        for bird in birds[birds["name"] == self._target[0]] if self._target else ():
            flight = np.linalg.norm(bird.position - player.scene.viewpoint.position) / _BULLET.speed
            player.turn_to(vec(bird.position + bird.velocity * flight + self._target[1]), controls)
        if self._firing:
            controls.pressed.add(Control.FIRE)
            self._firing = False
        return controls

    def _weigh_snapshots(self):
        """Count, at the server, the flocks' share of each snapshot, and the news: all of it tells of birds."""
        channel = self.match.server.round.snapshot_sender.channels[self.player.slot]
        sent, stream = channel.viewers.sent.flocks, flock_stream(self.match.world.combat.flocks)
        cache = new_snapshot_cache()

        def send(payload, now):
            held, buffer = sent[channel.row].copy(), np.zeros(1200, np.uint8)
            again = stream, held, connection.acked << 1, np.flatnonzero(held & 1), self.match.world.tick
            self.bits += self._counting * write_entities(buffer, 0, 9600, *again, SNAPSHOT_TICKS, cache, 0)
            connection.send(payload, now)

        def send_message(message):
            self.bits += self._counting * 8 * len(message)
            connection.send_message(message)

        connection = channel.connection

        class Weighed(SimpleNamespace):
            def __getattr__(self, name):
                return getattr(connection, name)

        channel.connection = Weighed(send=send, send_message=send_message)

    def _after_tick(self, match):
        world = match.world
        self.sightings.tick(world)
        for event in logged(world.events):
            if event.kind == EventKind.SHOT:
                self._shot_ticks[int(event.shot)] = world.tick
            elif event.kind == EventKind.BIRD_HIT:
                self._hits.add((int(event.shot), int(event.target)))
        for index in np.flatnonzero(world.flocks["break_tick"] == world.tick).tolist():
            self._scattered[index] = world.tick
        for index in list(self._scattered):
            if not {BirdFlight.LOOSE, BirdFlight.HOMING} & set(world.flocks["birds"]["flight"][index].tolist()):
                self.regroups.append((world.tick - self._scattered.pop(index)) * TICK)

    def _after_frame(self, player):
        scene, newest_command = player.scene, self._play.prediction.tick
        for tick in range(self._last_command + 1, newest_command + 1):
            self._screens[tick] = self._screen
            if tick % 15 == 0 and self._counting:
                eye = scene.viewpoint.position
                visible = sum(
                    not ray(self._collision, eye, vec(place)).hit for place in scene.birds["position"].tolist()
                )
                self.bird_seconds += visible * 15 / TICK_RATE
        sheet, tuning, eye = new_row(InstanceBuffer), scene.tuning.birds, scene.viewpoint.position
        write_birds(sheet, scene.birds, eye, tuning.radius, tuning.samples.reach, np.zeros(MAX_BIRDS), 0.0)
        rows = sheet.rows["values"][: sheet.count].astype(np.float64)
        self._screen, self._last_command = rows[scene.birds["flight"] != BirdFlight.FELLED], newest_command
        drawn = rows[:, 3] > 0.0
        self.sightings.frame(self._play.view, scene.birds["name"][drawn], rows[drawn, :3])

    def _judge_shots(self):
        """A hit is seen if, in some tick, the bullet's path enters a ball as it was given to the shaders."""
        for shot in (event for event in self.player.events if event.kind == EventKind.SHOT):
            origin, line, first_tick = shot.position, shot.direction, self._shot_ticks.get(int(shot.shot))
            if first_tick is None:
                continue
            reach = _BULLET.speed * _BULLET.seconds
            wall = ray(self._collision, vec(origin), vec(origin + line * reach)).fraction * reach
            for age in range(math.ceil(wall / (_BULLET.speed * TICK))):
                balls, near = self._screens[first_tick + age], age * _BULLET.speed * TICK
                along = (balls[:, :3] - origin) @ line
                inside = balls[:, 3] ** 2 - (((balls[:, :3] - origin) ** 2).sum(axis=1) - along**2)
                depth = np.sqrt(np.maximum(inside, 0.0))
                met = (
                    (inside > 0.0) & (along + depth >= near) & (along - depth <= min(near + _BULLET.speed * TICK, wall))
                )
                if met.any():
                    self.hits_seen += 1
                    self.hits_confirmed += (
                        int(shot.shot),
                        int(balls[met][(along - depth)[met].argmin(), 7]),
                    ) in self._hits
                    break


def run(quick):
    seeds, encounters = (2, 3) if quick else (9, 6)
    regroups, errors, jumps, totals = [], [], [], np.zeros(4)
    for seed in range(1, seeds + 1):
        hunt = Hunt(seed).run(encounters).settle()
        regroups += hunt.regroups
        errors += hunt.sightings.errors
        jumps += hunt.sightings.jumps
        totals += hunt.bits, hunt.bird_seconds, hunt.hits_seen, hunt.hits_confirmed
    for seed in range(101, 101 + seeds // 2):
        drill = Hunt(seed, _DRILL).run(encounters // 2, shots=50, shot_seconds=0.15)
        totals += 0, 0, drill.hits_seen, drill.hits_confirmed
    bits, bird_seconds, seen, confirmed = totals.tolist()
    return {
        "regroup_p95_s": float(np.percentile(regroups, 95)),
        "bird_bytes_per_s": bits / 8 / bird_seconds,
        "bird_error_p95_m": float(np.percentile(np.concatenate(errors), 95)),
        "bird_agreement_bad": confirmed / seen,
        "bird_hits_seen": seen,
        "bird_jump_share": float(np.mean(np.concatenate(jumps) > 0.1)),
    }
