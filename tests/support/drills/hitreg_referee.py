"""Follows one player's attacks. A witness says what hit on screen, and the server what counted."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from game.planet.generate import generate
from game.server.replication.view_validation import ClampReason
from game.sim.character.stance import chest_of
from game.sim.combat.melee import blade_line
from game.sim.events import EventFlag, EventKind, logged
from game.sim.lag_compensation.client_view import SUBTICKS
from game.sim.limits import TICK, ticks
from game.sim.net_state import Action, MoveMode
from game.tuning.skeleton import Part
from game.tuning.weapons import HitShape
from netcode.replication.entities import RING
from tests.support.drills.hitreg_witness import Attack, BladeWitness, BulletWitness, ConeWitness, Screen
from tests.support.oracle import Oracle

CLAMPS = [
    f"clamped_{clamp_reason.name.lower()}"
    for clamp_reason in ClampReason
    if clamp_reason not in (ClampReason.NONE, ClampReason.STARVED)
]
CAUSES = ["refused", "starved", *CLAMPS, "clamped_root", "mispredicted", "other"]

_WITNESSES = {HitShape.BALL: BulletWitness, HitShape.CONE: ConeWitness, HitShape.BLADE: BladeWitness}
_ATTACKS = EventKind.SHOT, EventKind.SWING
_LONG_FRAME = 3  # ticks
_LONGEST_AIMED = 5 * 60  # ticks. A later hit is by a ball that has come round, and nobody aimed that
_NO_VERDICT = None, None, 0, 0.0


@dataclass
class Tally:
    seen: int = 0  # pairs of an attack and a target
    confirmed: int = 0  # on the same body, with damage
    too_late: int = 0  # on the same body, of someone who had died meanwhile
    harmless: int = 0  # on the same body, of someone who was protected or died in that very tick
    posthumous: int = 0  # unconfirmed, by a shooter who was already dead on the server
    misses: int = 0  # attacks that hit nobody on screen, and any other that was a phantom
    phantoms: int = 0  # attacks that the server scored on someone whom they missed on screen
    heads_seen: int = 0
    heads_confirmed: int = 0  # with the bonus
    causes: Counter = field(default_factory=Counter)  # of the other seen hits
    phantom_causes: Counter = field(default_factory=Counter)
    clamps: Counter = field(default_factory=Counter)  # of all commands
    shares_in_snapshot: list = field(default_factory=list)  # of the targets, in each tick

    @property
    def agreement(self):
        return self.confirmed / self.seen


@cache
def oracle_of(spec):
    return Oracle.of(generate(spec))


class Referee:
    """Call `after_frame` and `after_tick`. Only the attacks of frames that last `least_frame` seconds are followed."""

    def __init__(self, match, player, oracle=None):
        self.seen, self.least_frame = 0, 0.0
        self._match, self._player, self._play = match, player, player.client.play
        self._weapons, self._oracle = match.world.tuning.weapons.weapons, oracle or oracle_of(match.world.planet.spec)
        self._witnesses = [
            _WITNESSES[weapon.shape](weapon, match.world.tuning, self._oracle) for weapon in self._weapons
        ]
        self._tick, self._drawn_at = self._play.prediction.tick, match.now
        self._screen = self._last_screen = Screen(player.scene, self._play.view)  # the latter of the last tick
        self._unplayed = []  # the frames since then
        self._attacks, self._flying = {}, {}  # by generation and shot: the dead fire shots that the server never counts
        self._generations, self._fired_at = {}, {}  # by the server's shot
        self._verdicts = defaultdict(dict)  # like the attacks, and then by target
        self._clamps, self._counts = {}, match.server.round.input_queue.clamps.copy()
        self._shares_in_snapshot = []
        self._predicted, self._true = {}, {}  # the shooter's chest, life and count of shots, by tick

    def after_frame(self, player):
        events, prediction = np.asarray(player.scene.events), self._play.prediction
        fired = {
            int(event["shot"]): event
            for event in events[np.isin(events["kind"], _ATTACKS)]
            if event["flags"] & EventFlag.PREDICTED and self._match.now - self._drawn_at >= self.least_frame
        }
        played = range(self._tick + 1, prediction.tick + 1)
        for tick in played:
            state, screen = prediction.state_at(tick), self._screen_for(tick, len(played) > _LONG_FRAME)
            self._oracle.show(player.scene.planet, screen.planet_tick)
            self._predicted[tick] = chest, life, shot = self._stance(state)
            if shot in fired:
                self._attacks[life, shot] = self._flying[life, shot] = self._attack(fired.pop(shot), state, tick)
            for name, attack in list(self._flying.items()):
                blade = self._blade(state, chest) if name == (life, shot) else None
                self.seen -= len(attack.seen)
                if not self._witnesses[attack.weapon].follow(attack, screen, self._last_screen, blade):
                    del self._flying[name]
                self.seen += len(attack.seen)
                attack.last_tick = tick
            self._last_screen = screen
        self._unplayed = [] if played else [*self._unplayed, self._screen]
        self._tick, self._drawn_at = prediction.tick, self._match.now
        self._screen = Screen(player.scene, self._play.view)
        player.events.clear()

    def after_tick(self, match):
        world, slot, counts = match.world, self._player.slot, match.server.round.input_queue.clamps.copy()
        self._clamps[world.tick], self._counts = ClampReason(int(np.argmax(counts - self._counts))), counts
        held = world.combat.sent_masks[slot]
        self._shares_in_snapshot.append(np.count_nonzero(held & 1) / (len(world.active_slots) - 1))
        self._true[world.tick] = self._stance(world.characters[slot])
        events = np.asarray(logged(world.events))
        events = events[events["actor"] == slot][["kind", "shot", "target", "part", "flags", "damage"]]
        for kind, shot, target, part, flags, damage in events.tolist():
            if kind in _ATTACKS:
                self._generations[shot], self._fired_at[shot] = int(world.characters[slot].generation), world.tick
            elif world.tick > self._fired_at.get(shot, world.tick) + _LONGEST_AIMED:
                continue
            elif kind in (EventKind.HIT, EventKind.REFUSED, EventKind.TOO_LATE) and not flags & EventFlag.SPLASH:
                self._verdicts[self._generations.get(shot), shot][target] = kind, part, flags, damage

    def tally(self, weapons=None):
        tally = Tally(clamps=Counter(self._clamps[tick] for tick in self._predicted if tick in self._clamps))
        tally.shares_in_snapshot = self._shares_in_snapshot
        for name, attack in self._attacks.items():
            if weapons is None or attack.weapon in weapons:
                self._judge(tally, attack, self._verdicts[name])
        return tally

    def _screen_for(self, tick, in_long_frame):
        """A tick is played with the frame that was on screen, with two exceptions.

        A click between two ticks keeps its own frame, and a tick that a long frame missed repeats the last command.
        """
        time = tick * SUBTICKS - self._play.prediction.commands[tick % RING].view_age
        others = self._unplayed + [self._last_screen] * in_long_frame
        return next((screen for screen in (self._screen, *others) if screen.time == time), self._screen)

    def _stance(self, character):
        """The life is the generation, or None for the dead."""
        life = None if character.mode == MoveMode.DEAD else int(character.generation)
        return chest_of(character, self._match.world.packed_tuning.movement), life, int(character.arms.shots)

    def _attack(self, event, state, tick):
        origin, weapon = event["position"].copy(), int(event["weapon"])
        if event["kind"] == EventKind.SWING:
            line = np.array(blade_line(state, self._match.world.packed_tuning.weapons.weapons[weapon].blade, 0.0))
            return Attack(weapon, tick, tick, origin - state["velocity"] * TICK, line, origin)
        velocity = event["direction"] * self._weapons[weapon].bullet.speed
        return Attack(weapon, tick, tick, origin, velocity, origin, int(event["head_start"]))

    def _blade(self, state, chest):
        if state.arms.action != Action.CUT:
            return None
        blade = self._match.world.packed_tuning.weapons.weapons[state.arms.weapon].blade
        progress = (state.arms.action_tick + 1) / ticks(blade.cut_seconds)
        return np.array(chest), np.array(blade_line(state, blade, progress))

    def _judge(self, tally, attack, verdicts):
        unseen = [verdict for slot, verdict in verdicts.items() if slot not in attack.seen]
        unseen = [verdict for verdict in unseen if verdict[0] == EventKind.HIT]
        tally.misses += bool(unseen or not attack.seen)
        if unseen:
            tally.phantoms += 1
            tally.phantom_causes[self._cause(attack, unseen[0])] += 1
        for target, parts in attack.seen.items():
            kind, part, flags, damage = verdict = verdicts.get(target, _NO_VERDICT)
            tally.seen += 1
            if parts == {Part.HEAD}:
                tally.heads_seen += 1
                tally.heads_confirmed += kind == EventKind.HIT and bool(flags & EventFlag.HEADSHOT)
            if kind == EventKind.HIT and part in parts:
                tally.confirmed += damage > 0.0
                tally.harmless += damage == 0.0
            elif kind == EventKind.TOO_LATE and part in parts:
                tally.too_late += 1
            elif any(self._true[tick][1] != self._predicted[tick][1] for tick in self._deciding_ticks(attack)):
                tally.posthumous += 1
            else:
                tally.causes[self._cause(attack, verdict)] += 1

    def _deciding_ticks(self, attack):
        """Those in which the shooter's own state matters to it."""
        cuts = self._weapons[attack.weapon].shape == HitShape.BLADE
        return range(attack.first_tick, (attack.last_tick if cuts else attack.first_tick) + 1)

    def _cause(self, attack, verdict):
        kind, _, flags, _ = verdict
        if kind == EventKind.REFUSED:
            return "refused"
        played = range(attack.first_tick, attack.last_tick + 1)
        if clamps := {self._clamps.get(tick, ClampReason.NONE) for tick in played} - {ClampReason.NONE}:
            return "starved" if ClampReason.STARVED in clamps else f"clamped_{min(clamps).name.lower()}"
        if flags & EventFlag.CLAMPED:
            return "clamped_root"
        for tick in self._deciding_ticks(attack):
            (chest, _, shots), (true_chest, _, true_shots) = self._predicted[tick], self._true[tick]
            if shots != true_shots or math.dist(chest, true_chest) > 1e-9:
                return "mispredicted"
        return "other"
