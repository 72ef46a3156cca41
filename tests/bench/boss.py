"""Hit registration on the boss, for one player on `bad`. The `coop` benchmark includes these figures.

The boss runs its own state machine, in its fastest phase and with weak points that cannot break. So the player fires
at it as it stalks, leaps, charges, laps and reels, and many shots are aimed at a rim. No shot is left out.

The player never dodges, so the boss throws them about, and some shots leave before the client has heard of that.

The judge knows nothing of the game's hit tests. It meets each bullet's path with the balls that were given to the
shaders for the frame on screen, and asks whether the server reported the same part.
"""

import math
import random

import numpy as np
from msgspec.structs import replace

from ai.director import AiDirector
from game.client.prediction.controls import Control, Controls
from game.core.vec import length, unit, vec
from game.planet.bvh import at_tick
from game.planet.traces import ray
from game.sim.boss.sample import SHELL, is_solid
from game.sim.events import EventKind, logged
from game.sim.lag_compensation.options import RewindMode
from game.sim.limits import TICK
from game.view.boss.body import drawn_balls
from tests.support.birds import retuned
from tests.support.scenes import TUNING
from tests.support.stepper import GROUNDED, Match

_TUNING = retuned(TUNING, weapons={"weapons": {0: {"burst": 1, "interval": 0.1, "magazine": 0}}})
_BULLET = _TUNING.weapons.weapons[0].bullet
_VOLLEY, _SHOT_SECONDS, _TURN_SECONDS = 6, 0.11, 0.12  # shots at one spot, and the time to turn to the next
_STAND_OFF = 9.0, 26.0  # metres, between which the player is put whenever it has gone out of reach
_LAST_WORD = 1.5  # seconds for the last shots to be judged


def _rules():
    boss, expedition = GROUNDED.boss, GROUNDED.expedition
    phase = replace(boss.phases[-1], balls=7, moves=["leap", "charge", "charge", "leap", "charge", "lap"])
    boss = replace(
        boss, hatches=0.0, ball_health=1e6, phases=[phase], stun=replace(boss.stun, seconds=5.0),
        leap=replace(boss.leap, damage=0.0, plates=0), charge=replace(boss.charge, damage=0.0),
    )  # fmt: skip
    return replace(GROUNDED, boss=boss, expedition=replace(expedition, planets=1))


class Drill:
    def __init__(self, seed, rewind=RewindMode.POSE):
        self.match = Match(_TUNING, AiDirector(npcs=0.0), seed=seed, rules=_rules(), round_seconds=3600.0)
        self.player = self.match.join(link="bad", fps=30.0, seed=seed)
        self.match.world.combat.shooters[self.player.slot].hitreg_options.rewind = rewind
        self.seen, self.confirmed = [], []  # the part of each hit
        self._random, self._play = random.Random(seed), self.player.client.play
        self._aim, self._firing = None, False
        self._screens, self._screen, self._last_command = {}, {}, self._play.prediction.tick
        self._ticks, self._hits = {}, set()
        self._note_shots()
        self.match.watch, self.player.watch, self.player.script = self._after_tick, self._after_frame, self._hands

    def run(self, seconds):
        match, end = self.match, self.match.now + seconds
        while match.now < end:
            if not self._has_a_shot():
                self._aim = None
                match.run(0.5)  # a shot that is in flight at a respawn would be the server's to refuse
                self._stand_near()
                match.run(0.7)
                continue
            parts = [part for part in self._screen if part != SHELL] or [SHELL]
            self._aim = self._random.choice(parts), np.array([self._random.gauss(0.0, 0.55) for _ in range(3)])
            match.run(_TURN_SECONDS)
            for _ in range(_VOLLEY):
                self._firing = True
                match.run(_SHOT_SECONDS)
        match.run(_LAST_WORD)
        self._judge()
        return self

    def _has_a_shot(self):
        place, feet = self.match.world.expedition.boss.place, vec(self.player.character.position)
        return length(place - feet) < 45.0 and not ray(self._collision, feet + unit(feet) * 1.4, place).hit

    def _stand_near(self):
        world, place = self.match.world, self.match.world.expedition.boss.place
        spawns = world.planet.spawns["position"]
        misfit = np.abs(np.linalg.norm(spawns - place, axis=1) - self._random.uniform(*_STAND_OFF))
        for site in map(vec, spawns[np.argsort(misfit)[:12]]):
            if not ray(self._collision, site + unit(site) * 1.4, place).hit:
                self.match.place(self.player, site, place)
                return

    @property
    def _collision(self):
        return self.match.world.planet.collision

    def _hands(self, player):
        controls = Controls(held={Control.AIM})
        if self._aim and (ball := self._screen.get(self._aim[0])):
            player.turn_to(vec(np.array(ball[:3]) + self._aim[1] * ball[3]), controls)
            if self._firing:
                controls.pressed.add(Control.FIRE)
        self._firing = False
        return controls

    def _note_shots(self):
        """The tick at which the client fires each one."""
        predict = self._play.shots.predict

        def noting(character, command, tick, attacks):
            if attacks:
                self._ticks[int(character.arms.shots)] = tick
            return predict(character, command, tick, attacks)

        self._play.shots.predict = noting

    def _after_tick(self, match):
        for event in logged(match.world.events):
            if event.kind == EventKind.BOSS_HIT:
                self._hits.add((int(event.shot), int(event.part)))

    def _after_frame(self, player):
        boss, newest_command = player.scene.boss, self._play.prediction.tick
        for tick in range(self._last_command + 1, newest_command + 1):
            self._screens[tick] = self._screen
        self._screen, self._last_command = drawn_balls(boss) if boss and is_solid(boss.stance) else {}, newest_command

    def _judge(self):
        """A shot that the server never fired counts against it."""
        for shot in (event for event in self.player.events if event.kind == EventKind.SHOT):
            if (part := self._part_seen(self._ticks[int(shot.shot)], shot.position, shot.direction)) is not None:
                self.seen.append(part)
                if (int(shot.shot), part) in self._hits:
                    self.confirmed.append(part)

    def _part_seen(self, first_tick, origin, line):
        reach, stride = _BULLET.speed * _BULLET.seconds, _BULLET.speed * TICK
        wall = ray(at_tick(self._collision, first_tick), vec(origin), vec(origin + line * reach)).fraction * reach
        for age in range(math.ceil(wall / stride)):
            entries = {}
            for part, (*centre, radius) in self._screens.get(first_tick + age, {}).items():
                along = (centre - origin) @ line
                inside = radius**2 - (((centre - origin) ** 2).sum() - along**2)
                if inside > 0.0 and along + math.sqrt(inside) >= age * stride:
                    entries[part] = max(along - math.sqrt(inside), age * stride)
            if entries and min(entries.values()) <= min((age + 1) * stride, wall):
                return min(entries, key=entries.get)
        return None


def run(quick):
    """The control has the server test shots against its present, and must fall well short."""
    seeds, seconds = ((1,), 20.0) if quick else (range(19_701, 19_707), 75.0)
    drills = [Drill(seed).run(seconds) for seed in seeds]
    control = Drill(seeds[0], RewindMode.NONE).run(seconds / 2)
    seen = [part for drill in drills for part in drill.seen]
    return {
        "boss_agreement_bad": sum(len(drill.confirmed) for drill in drills) / len(seen),
        "boss_hits_seen": len(seen),
        "boss_weak_hits_seen": sum(part != SHELL for part in seen),
        "boss_agreement_control": len(control.confirmed) / len(control.seen),
    }
