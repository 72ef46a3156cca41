"""Real fights: a scripted player on a generated planet, with the shipped tuning, and bots that move and die."""

import random
from dataclasses import dataclass

import numpy as np

from ai.director import AiDirector
from game.client.prediction.controls import Control, Controls
from game.core.vec import cross, dot, length, tangent, unit, vec
from game.planet.traces import ray
from game.sim.birds.sample import BirdFlight
from game.sim.expedition.inventory import Inventory, Savings
from game.sim.expedition.upgrades import set_inventory
from game.sim.limits import TICK
from game.sim.net_state import MoveMode, velocity_of
from game.tuning.skeleton import Part
from game.tuning.weapons import FireMode, HitShape
from tests.support.arena import ROUND_SECONDS, SHY_SECONDS, Arena
from tests.support.drills.hitreg_cast import armed, centre_of, join, start
from tests.support.drills.hitreg_judges import CoverJudge, MarkerJudge, TeapotJudge
from tests.support.drills.hitreg_referee import Referee
from tests.support.drills.hitreg_trial import uneven_frames
from tests.support.scenes import TUNING

WEAPONS = {"rifle": 0, "cone": 1, "teapot": 2, "blade": 3, "repeater": 4}
UPGRADES = ["ricochet", "skewer", "homing", "crackers"]  # those that change a bullet

_TURN_SECONDS = 4.0  # with each weapon, at most
_DISTANCES = {HitShape.BALL: 10.0, HitShape.CONE: 5.0, HitShape.BLADE: 0.0}  # that it closes to
_AIM_ERROR = 0.3, 0.6  # metres across and up
_SETTLING_SECONDS = 4.5  # for the last teapot and the last message


def _steer(scene, way):
    """The stick that runs along `way`."""
    up = scene.viewpoint.up
    heading, way = tangent(scene.viewpoint.forward, up), tangent(way, up)
    return Controls(dot(way, heading), dot(way, cross(heading, up)))


class Gunner:
    """Weaves, and fires at the nearest enemy who is drawn alive, protected or not, with each weapon in turn.

    In every other turn it prefers birds.
    """

    def __init__(self, arena, weapons, dice, turn_seconds):
        self._arena, self._weapons, self._dice, self._turn_seconds = arena, weapons, dice, turn_seconds
        self._until = self._weave = 0.0

    def __call__(self, player):
        scene, now, dice = player.scene, player.match.now, self._dice
        feet, turn = vec(scene.characters[0].root), int(now / self._turn_seconds)
        number, pressed = self._weapons[turn % len(self._weapons)], set()
        weapon = scene.tuning.weapons.weapons[number]
        if now > self._until:
            self._until, self._weave = now + dice.uniform(0.3, 1.0), dice.uniform(-1.0, 1.0)
            pressed = {Control.JUMP} if dice.random() < 0.15 else set()
        targets = self._birds(scene) if turn % 2 and weapon.shape != HitShape.BLADE else []
        if not (targets := targets or self._enemies(scene)):
            others = [vec(root) for root in scene.characters["root"][1:]]
            goal = min(others, key=lambda root: length(root - feet), default=self._arena.middle)
            return player.turn_to(goal + unit(goal) * 1.4, Controls(1.0, self._weave, pressed=pressed, weapon=number))

        place, velocity = min(targets, key=lambda target: length(target[0] - feet))
        distance, up = length(place - feet), scene.viewpoint.up
        flight = 0.0 if weapon.shape == HitShape.BLADE else distance / weapon.bullet.speed
        drop = weapon.bullet.gravity * scene.tuning.movement.air.gravity * flight**2 / 2
        across, above = (dice.uniform(-most, most) for most in _AIM_ERROR)
        aim = place + velocity * (TICK + flight) + unit(cross(place - feet, up)) * across + up * (above + drop)
        controls = Controls(float(distance > _DISTANCES[weapon.shape]), self._weave, pressed=pressed, weapon=number)
        (controls.pressed if weapon.mode == FireMode.SINGLE else controls.held).add(Control.FIRE)
        return player.turn_to(aim, controls)

    @staticmethod
    def _enemies(scene):
        seen = scene.characters[np.isin(scene.characters["slot"], scene.hud.names_in_sight)]
        return [(centre_of(other, Part.BELLY), velocity_of(other["net_state"])) for other in seen]

    @staticmethod
    def _birds(scene):
        birds = scene.birds[scene.birds["flight"] != BirdFlight.FELLED]
        near = birds[np.linalg.norm(birds["position"] - scene.viewpoint.position, axis=1) < 25.0]
        return [(vec(bird["position"]), vec(bird["velocity"])) for bird in near]


class Runner:
    """Sprints from place to place. When hurt, it makes for the nearest that is out of the shooter's sight."""

    def __init__(self, arena, shooter, dice):
        self._spots = [arena.spot(number)[0] for number in range(60)]
        self._shooter, self._dice = shooter, dice
        self._goal, self._until, self._hiding, self._vitality = arena.middle, 0.0, False, 0.0

    def __call__(self, player):
        scene, now = player.scene, player.match.now
        feet, vitality = vec(scene.characters[0].root), scene.hud.health + scene.hud.shield
        if vitality < self._vitality and not self._hiding:
            eye, collision = centre_of(self._shooter.scene.characters[0], Part.CHEST), scene.planet.collision
            hidden = [spot for spot in self._spots if ray(collision, eye, spot + unit(spot) * 1.6).hit]
            self._goal = min(hidden, key=lambda spot: length(spot - feet), default=self._goal)
            self._until, self._hiding = now + 3.0, True
        elif now > self._until:
            self._goal, self._until, self._hiding = self._dice.choice(self._spots), now + 2.0, False
        self._vitality = vitality
        if length(self._goal - feet) < 0.7 or scene.characters[0].net_state.mode == MoveMode.DEAD:
            return Controls()
        controls = _steer(scene, self._goal - feet)
        controls.held = {Control.SPRINT}
        return player.turn_to(self._goal + unit(self._goal) * 1.6, controls)


class Fight:
    """The dead come back after two seconds, with their spawn protection."""

    def __init__(self, link, seed, weapons, bots=8, npcs=0.0, tuning=TUNING):
        self.match = match = start(tuning, AiDirector(npcs), seed=seed, bots=bots, round_seconds=ROUND_SECONDS)
        self.dice, self.judges, self._weapons = random.Random(seed), [], weapons
        match.run(0.1)
        self.arena = Arena(match.world)
        if bots:
            match.watch = lambda _: self._call_birds()
            match.run(SHY_SECONDS)
        self.player = self.join("Alice", link)
        self.markers = self.judged_by(MarkerJudge(match, self.player))
        self.teapots = self.judged_by(TeapotJudge(match, self.player))

    def join(self, name, link):
        return join(self.match, name, link, fps=uneven_frames(self.dice), seed=self.dice.randrange(1000))

    def judged_by(self, judge, player=None):
        self.judges.append((judge, player or self.player))
        return judge

    def run(self, seconds):
        for player in self.match.players:
            player.watch = self._after_frame
        gunner = Gunner(self.arena, self._weapons, self.dice, min(_TURN_SECONDS, seconds / len(self._weapons)))
        self.match.watch, self.player.script = self._after_tick, gunner
        self.match.run(seconds)
        self.player.script = None
        self.match.run(_SETTLING_SECONDS)

    def result(self, hits=None):
        teapots = self.teapots
        return FightResult(self.markers.tallies(), list(teapots.bursts.values()), len(teapots.unconfirmed), hits)

    def _after_frame(self, player):
        for judge, watched in self.judges:
            if watched is player:
                judge.after_frame(player)
        player.events.clear()

    def _after_tick(self, match):
        for judge, _ in self.judges:
            judge.after_tick(match)
        self._call_birds()
        if match.world.tick % 6 == 0:
            self.arena.herd(seat.slot for seat in match.server.seats)
            self.markers.remember()

    def _call_birds(self):
        self.match.world.flocks["goal"][:4] = self.arena.middle


@dataclass
class FightResult:
    markers: dict  # of MarkerTally
    bursts: list
    unconfirmed_bursts: int
    hits: object = None  # the referee's Tally, for the weapons that are rewound


def among_bots(link, seed, seconds, names=WEAPONS):
    weapons = [WEAPONS[name] for name in names]
    fight = Fight(link, seed, weapons)
    referee = fight.judged_by(Referee(fight.match, fight.player))
    fight.run(seconds)
    rewound = [weapon for weapon in weapons if TUNING.rewound[weapon]]
    return fight.result(referee.tally(rewound))


def upgraded_among_all(link, seed, seconds):
    """With grunts, droids and birds, and each upgrade of bullets. The witness knows none of those."""
    fight = Fight(link, seed, [WEAPONS[name] for name in ("rifle", "repeater", "teapot", "cone", "rifle")], npcs=1.0)
    match, player = fight.match, fight.player
    inventory = Inventory.of(Savings(0, dict.fromkeys(UPGRADES, 3), UPGRADES))
    set_inventory(match.world, match.world.expedition, player.slot, inventory)
    fight.run(seconds)
    return fight.result()


def chase(link, seed, seconds, **rewind):
    """A rifle on `link` against a runner on a LAN. Returns how long the runner had been hidden at each hit."""
    fight = Fight(link, seed, [WEAPONS["rifle"]], bots=0, tuning=armed(**rewind))
    victim = fight.join("Bob", "lan")
    victim.script = Runner(fight.arena, fight.player, fight.dice)
    judge = fight.judged_by(CoverJudge(fight.match, fight.player), victim)
    fight.run(seconds)
    return judge.hidden_for
