"""Interpolates the birds, and derives from their motion the events that therefore need not be sent."""

import math

from game.client.prediction.aim import SightLine
from game.core.kernels import Array, Table, inline, kernel, new_row, new_table
from game.core.vec import Vec3, dot, flat, length, vec
from game.sim.birds.interpolation import interpolate_bird, span_of
from game.sim.birds.sample import BirdFlight, FlockSample, PosedBird
from game.sim.combat.state import Combat
from game.sim.events import Event, EventKind, EventLog, emit, logged
from game.sim.lag_compensation.client_view import ClientView, samples_of
from game.sim.limits import FIRST_BIRD, FLOCK_SIZE, MAX_BIRDS, MAX_FLOCKS, NOBODY
from game.sim.posed_character import PosedCharacter
from game.tuning.birds import BirdTuning
from netcode.replication.entities import NEVER

_CLICK_SPEED = 6.0  # no bird changes its velocity by so much between two samples without striking something
_BITE = 0.03  # into a ball, so that the shot does not merely graze it
_LEADING = 1.2  # a crosshair so near to a bird is taken to be leading it
_NEAR_SOMEONE = 3.0
_NO_EVENTS = new_table(Event, 0)


@kernel
def interpolate_birds(
    posed: Table[PosedBird], flocks: Table[FlockSample], sent_masks: Array, view: ClientView, tuning: BirdTuning
) -> int:
    """Fill `posed` with every bird in a view that ends at the newest snapshot. Returns how many there are."""
    count = 0
    for flock in range(MAX_FLOCKS):
        span = span_of(samples_of(view, sent_masks[flock], view.newest), view, tuning)
        for number in range(FLOCK_SIZE if span.early != NEVER else 0):
            if interpolate_bird(posed[count], flocks, flock, number, span, tuning):
                count += 1
    return count


class RemoteBirds:
    def __init__(self, combat: Combat, slot: int, packed_tuning: BirdTuning) -> None:
        self.birds = new_table(PosedBird, 0)  # in the frame on screen
        self._flocks, self._sent_masks = combat.flocks, combat.flock_sent_masks[slot]
        self._packed_tuning = packed_tuning
        self._tables = [new_table(PosedBird, MAX_BIRDS) for _ in range(2)]  # for this frame and the last
        self._log = new_row(EventLog)

    def follow(self, view: ClientView) -> Table[Event]:
        """Move on to `view`. Returns what the birds were seen to do since the last one."""
        self._tables.reverse()
        count = interpolate_birds(self._tables[0], self._flocks, self._sent_masks, view, self._packed_tuning)
        before, self.birds = self.birds, self._tables[0][:count]
        return logged(self._log).copy() if _log_changes(self._log, before, self.birds) else _NO_EVENTS

    def aim(self, aim: Vec3, others: Table[PosedCharacter], line: SightLine) -> Vec3:
        """The point under the crosshair, given the one that was found without the birds."""
        return aim_at_birds(self.birds, others, self._packed_tuning.radius, aim, line) if len(self.birds) else aim


@kernel
def aim_at_birds(
    birds: Table[PosedBird], others: Table[PosedCharacter], radius: float, aim: Vec3, line: SightLine
) -> Vec3:
    camera, forward, chest = line
    start, end = dot(chest - camera, forward), length(aim - camera)
    first, beside, least = end, end, _LEADING
    for index in range(len(birds)):
        offset = vec(birds[index].position) - camera
        along, aside = dot(offset, forward), length(flat(offset, forward))
        entry = along - math.sqrt(max(radius * radius - aside * aside, 0.0))
        if birds[index].flight == BirdFlight.FELLED or not start < entry < end:
            continue
        if aside <= radius:
            first = min(first, entry)
        if aside < least and entry > start + _NEAR_SOMEONE:
            beside, least = along, aside
    if first < end:
        return camera + forward * (first + _BITE)
    for index in range(len(others)):
        if length(vec(others[index].root) - aim) < _NEAR_SOMEONE:
            return aim
    return camera + forward * beside if least < _LEADING else aim


@kernel
def _log_changes(log: EventLog, before: Table[PosedBird], after: Table[PosedBird]) -> int:
    """Both are in the order of their names. Returns how many events there are."""
    log.count = scattered = row = 0  # `scattered` is a mask of flocks: each scatters only once
    for index in range(len(before)):
        scattered |= (before[index].flight == BirdFlight.LOOSE) << _flock_of(before[index])
    for index in range(len(before)):
        old = before[index]
        while row < len(after) and after[row].name < old.name:
            row += 1
        if row == len(after) or after[row].name != old.name:
            if old.flight == BirdFlight.FELLED:
                _log(log, EventKind.BIRD_BURST, old)
            continue
        new = after[row]
        if new.flight == BirdFlight.LOOSE and not scattered >> _flock_of(new) & 1:
            scattered |= 1 << _flock_of(new)
            _log(log, EventKind.BIRD_SCATTER, new)
        if new.flight == BirdFlight.WARNING and old.flight != BirdFlight.WARNING:
            _log(log, EventKind.BIRD_WARNING, new)
        if new.flight >= BirdFlight.DIVING and length(vec(new.velocity) - vec(old.velocity)) >= _CLICK_SPEED:
            _log(log, EventKind.BIRD_CLICK, new)
    return log.count


@inline
def _flock_of(bird: PosedBird) -> int:
    return (bird.name - FIRST_BIRD) // FLOCK_SIZE


@inline
def _log(log: EventLog, kind: int, bird: PosedBird) -> None:
    emit(log, kind, NOBODY, vec(bird.position), vec(bird.facing)).target = bird.name
