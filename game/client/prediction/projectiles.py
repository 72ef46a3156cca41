"""Bullets on a client, simulated by the server's own code."""

from typing import Annotated

from game.client.frame import Tracer
from game.core.kernels import ArrayLayout, Table, inline, kernel, new_table, words_of
from game.core.vec import Vec3, length, store, vec
from game.planet.bvh import CollisionWorld
from game.protocol.events import SHOT_CYCLE
from game.sim.character.state import Character
from game.sim.combat.launch import add_bullet, launch
from game.sim.combat.orbit import join_orbit
from game.sim.combat.projectiles import fly_bullets
from game.sim.combat.state import Bullet, Bullets, Combat
from game.sim.command import Command
from game.sim.events import Event, EventFlag, EventKind, logged
from game.sim.lag_compensation.client_view import claimed_view, copy_view
from game.sim.limits import MAX_CHARACTERS, TICK, ticks
from game.tuning.tuning import Tuning
from game.tuning.weapons import HitShape

MAX_TRACERS = 1024  # in a frame. One player's own bullets are always fewer


class Tracers:
    count: int
    rows: Annotated[Table[Tracer], ArrayLayout(Tracer, (MAX_TRACERS,))]


class ClientProjectiles:
    def __init__(self, combat: Combat, packed_tuning: Tuning, collision: CollisionWorld, tracers: Tracers) -> None:
        """A bullet that ends is added to `tracers` at once: even a shot at arm's length leaves a streak."""
        self.combat, self.bullets, self.log = combat, combat.bullets, combat.log
        self.bullets.count = self.log.count = 0
        self.characters = new_table(Character, MAX_CHARACTERS)  # for melee: those who may be swinging
        self._packed_tuning, self._collision, self._tracers = packed_tuning, collision, tracers
        self._before = new_table(Bullet, MAX_TRACERS)
        self._words = words_of(self._before), words_of(self.bullets.rows)  # numpy copies records field by field

    def command(self, slot: int, character: Character, command: Command, tick: int, attacks: bool) -> bool:
        """Record the shooter's view and launch any shot. Returns whether there are bullets to simulate."""
        return _take_command(self.combat, self.characters, slot, character, command, tick, attacks, self._packed_tuning)

    def fly(self) -> None:
        if not (count := self.bullets.count):
            return
        self._words[0][:count], first_event = self._words[1][:count], self.log.count
        fly_bullets(self.combat, self.characters, self._packed_tuning, self._collision)
        if self.log.count > first_event:
            _remove_spent(self._before[:count], logged(self.log)[first_event:], self._tracers, self._packed_tuning)

    def end(self, events: Table[Event]) -> None:
        """Remove the bullets that the server reports as spent."""
        bullets = self.bullets
        bullets.count = _remove_spent(bullets.rows[: bullets.count], events, self._tracers, self._packed_tuning)

    def trace(self, lag: float) -> None:
        """Add the bullets to the tracers, as they were `lag` of a tick before their last step."""
        if self.bullets.count:
            _trace(self.bullets, lag, self._tracers, self._packed_tuning)


@kernel
def add_orbiting(
    combat: Combat, event: Event, team: int, lateness: int, tuning: Tuning, collision: CollisionWorld
) -> None:
    """Add the ball of an ORBIT event, as it was a tick before, unless it is among the bullets already."""
    bullets, spec = combat.bullets, tuning.weapons.weapons[event.weapon].bullet
    for index in range(bullets.count):
        if bullets.rows[index].owner == event.actor and bullets.rows[index].shot == event.shot:
            return
    if spec.orbit.lane > 0.0 and bullets.count < MAX_TRACERS and 0.0 < event.seconds < spec.seconds:
        muzzle, heading = vec(event.position), vec(event.direction)
        bullet = add_bullet(combat, event.actor, team, event.weapon, event.shot, muzzle, heading, tuning)
        join_orbit(bullet, ticks(event.seconds) - 1, collision)
        bullet.head_start = lateness


@kernel
def _take_command(
    combat: Combat,
    characters: Table[Character],
    slot: int,
    character: Character,
    command: Command,
    tick: int,
    attacks: bool,
    tuning: Tuning,
) -> bool:
    bullets, shooter = combat.bullets, combat.shooters[slot]
    copy_view(shooter.last_view, shooter.this_view)
    claimed_view(shooter.this_view, command, tick)
    shooter.planet_age = command.planet_age
    if attacks:
        launch(combat, slot, character, command, tuning)
    if bullets.count:
        copy_view(combat.candidates.now, shooter.this_view)
        characters[slot] = character
    return bullets.count > 0


@kernel
def _remove_spent(bullets: Table[Bullet], events: Table[Event], tracers: Tracers, tuning: Tuning) -> int:
    """Returns how many are left."""
    count = len(bullets)
    for number in range(len(events)):
        event, kept = events[number], 0
        if not event.flags & EventFlag.SPENT:
            continue
        for index in range(count):
            bullet, end = bullets[index], vec(event.position)
            is_cut = bullet.shape == HitShape.BLADE  # which has the number of the spark that it threw
            if is_cut or bullet.owner != event.actor or (bullet.shot - event.shot) % SHOT_CYCLE:
                bullets[kept] = bullet
                kept += 1
            elif event.kind != EventKind.BLAST:
                _add_tracer(tracers, bullet, end, length(end - vec(bullet.origin)), 0.0, tuning)
        count = kept
    return count


@kernel
def _trace(bullets: Bullets, lag: float, tracers: Tracers, tuning: Tuning) -> None:
    for index in range(bullets.count):
        bullet = bullets.rows[index]
        velocity = vec(bullet.velocity)
        back = min(lag * TICK, bullet.flown / max(length(velocity), 1e-9))
        position = vec(bullet.position) - velocity * back
        _add_tracer(tracers, bullet, position, bullet.flown - length(velocity) * back, back, tuning)


@inline
def _add_tracer(tracers: Tracers, bullet: Bullet, position: Vec3, flown: float, back: float, tuning: Tuning) -> None:
    weapon, spec = tuning.weapons.weapons[bullet.weapon], bullet.definition
    if tracers.count < MAX_TRACERS and bullet.shape != HitShape.BLADE:
        tracer = tracers.rows[tracers.count]
        tracers.count += 1
        tracer.flown, tracer.age, tracer.lifetime = flown, bullet.age * TICK - back, spec.seconds
        tracer.radius, tracer.growth = spec.radius, spec.cone.growth
        tracer.model, tracer.team = weapon.model, bullet.team
        tracer.owner, tracer.weapon, tracer.shot = bullet.owner, bullet.weapon, bullet.shot % SHOT_CYCLE
        tracer.orbits = bullet.leapt > 0
        store(tracer.muzzle, vec(bullet.muzzle))
        store(tracer.axis, vec(bullet.axis))
        store(tracer.position, position)
        store(tracer.velocity, vec(bullet.velocity))
