"""Builds the death recap: the shot audit of each kill, for its victim and for the replay."""

import numpy as np
from msgspec.structs import replace

from game.core.kernels import Array
from game.protocol.messages import DeathCause, KillAudit, encode
from game.server.players.seats import Seat, Seats
from game.server.reports.bullet_history import follow_bullets, new_bullet_paths, path_of
from game.server.reports.shot_audit import audit_in, plain, view_of
from game.sim.events import Event, EventFlag, EventKind, logged
from game.sim.net_state import Archetype
from game.sim.world import World
from game.tuning.weapons import HitShape, Weapon

_HAZARDS: dict[int, DeathCause] = {  # the first whose flags a kill has all of
    EventFlag.PECK | EventFlag.SHOVED: DeathCause.CANNON,
    EventFlag.PECK: DeathCause.PECK,
    EventFlag.METEOR: DeathCause.METEOR,
    EventFlag.COLLAPSE: DeathCause.COLLAPSE,
    EventFlag.CRUSH: DeathCause.CRUSH,
    EventFlag.BURN: DeathCause.BURN,
    EventFlag.BLED: DeathCause.BLED,
}

_END_OF_A_LAP = 12.0  # metres of an orbit that are shown
_CAUSES = {HitShape.BALL: DeathCause.BULLET, HitShape.CONE: DeathCause.CONE, HitShape.BLADE: DeathCause.BLADE}


class KillReporter:
    def __init__(self, seats: Seats, thorough: bool) -> None:
        self.thorough = thorough
        """Without it, only the deaths of human players are audited."""
        self._seats, self._paths = seats, new_bullet_paths()

    def follow(self, world: World) -> list[KillAudit]:
        """Call it after each step. A human victim is sent their own audit, and no other."""
        if not (self.thorough or self._seats.humans) or not follow_bullets(self._paths, world.events, world.bullets):
            return []
        events, seats, audits = logged(world.events), {seat.slot: seat for seat in self._seats}, []
        for kill in events[events["kind"] == EventKind.KILL]:
            victim = seats.get(int(kill.target))
            connection = victim.connection if victim else None
            if connection or self.thorough:
                audits.append(self.audit(world, kill, seats.get(int(kill.actor))))
            if connection:
                connection.send_message(encode(audits[-1]))
        return audits

    def audit(self, world: World, kill: Event, killer: Seat | None) -> KillAudit:
        """`killer` is None for an NPC."""
        victim, slot = int(kill.target), int(kill.actor)
        name = killer.name if killer else creature_name(world, slot)
        credit = (slot, name) if kill.flags & EventFlag.SHOVED else (None, "")
        for flags, hazard in _HAZARDS.items():
            if kill.flags & flags == flags:
                return KillAudit(victim, hazard, *credit)
        if (leap := world.tuning.species.of(kill.species).leap).reach:
            return KillAudit(victim, DeathCause.WAVE if leap.wave.reach else DeathCause.MAULED, slot, name)
        weapon = world.tuning.weapons.weapons[kill.weapon]
        cause, was_rewound = _cause(kill, weapon), world.tuning.rewound[kill.weapon] and slot != victim
        current = world.combat.candidates.now
        shot = audit_in(world, kill, view_of(world, kill) if slot != victim else current)
        shot = shot or audit_in(world, kill, current)  # a blast can reach someone whom its owner was never sent
        assert shot is not None
        path, reach = self._path(world, kill, cause)
        if cause == DeathCause.BLAST:
            shot = replace(shot, start=plain(path[-1]))
        else:
            shot = replace(shot, start=plain(path[-2]), end=plain(path[-1]))
        return KillAudit(
            victim=victim,
            cause=cause,
            killer=slot,
            killer_name=name,
            weapon=int(kill.weapon),
            ping_ms=round(killer.connection.stats.rtt * 1000) if killer and killer.connection else None,
            shot=shot,
            was_rewound=was_rewound,
            path=[*map(plain, path)],
            reach=reach,
        )

    def _path(self, world: World, kill: Event, cause: DeathCause) -> tuple[Array, float]:
        """The shot's path, and the radius of the blast at its end if there was one."""
        orbits = world.tuning.weapons.weapons[kill.weapon].bullet.orbit.lane > 0.0
        length = min(kill.distance, _END_OF_A_LAP) if orbits else kill.distance
        straight = np.array([kill.position - kill.direction * length, kill.position])
        flown = None if cause == DeathCause.BLADE or orbits else path_of(self._paths, kill)
        if cause == DeathCause.BLAST:
            events = logged(world.events)
            blasts = events[events["kind"] == EventKind.BLAST]
            for blast in blasts[(blasts["actor"] == kill.actor) & (blasts["shot"] == kill.shot)]:
                return np.vstack([*([] if flown is None else flown[:-1]), blast.position]), float(blast.radius)
        if flown is None:
            return straight, 0.0
        if cause == DeathCause.CONE:  # its middle, which goes on through walls
            return flown[[0, -1]], 0.0
        if not kill.flags & EventFlag.NEAR_MISS:
            flown[-1] = kill.position
        return flown, 0.0


def creature_name(world: World, slot: int) -> str:
    character, tuning = world.characters[slot], world.tuning
    is_creature = character.archetype > Archetype.PLAYER
    return (
        tuning.elites.title(tuning.species.rows[character.archetype], character.elite.suit)
        if is_creature
        else "Someone"
    )


def _cause(kill: Event, weapon: Weapon) -> DeathCause:
    if kill.flags & EventFlag.SPLASH:
        return DeathCause.BLAST
    return _CAUSES[weapon.shape]
