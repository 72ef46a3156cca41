"""Cargo: gathered, spilt, and banked at a checkpoint or on the ship."""

import numpy as np

from game.core.kernels import Array, Table, kernel
from game.core.vec import Vec3, dot, length, vec
from game.sim.character.state import Character
from game.sim.events import EventKind, announce
from game.sim.expedition.crystals import lay
from game.sim.expedition.pickups import Loot, Pickup
from game.sim.expedition.state import ExpeditionState
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import NOBODY, ticks
from game.sim.net_state import MoveMode
from game.sim.world import World
from game.tuning.expedition import Banking


def greed_factor(cargo: int, tuning: Banking) -> float:
    return max((step.factor for step in tuning.greed if cargo >= step.cargo), default=1.0)


def award(world: World, excursion: ExpeditionState, slot: int, amount: int, place: Vec3) -> None:
    """New cargo, for a kill at `place`."""
    excursion.ledger.created += amount
    if world.characters[slot].mode == MoveMode.DEAD or world.characters[slot].aboard:
        lay(world, excursion, place, amount, Loot.DROPPED, _expiry(world, excursion))
    else:
        _load(world, excursion, slot, amount, place)


def gather(world: World, excursion: ExpeditionState, players: Array) -> None:
    pickups = excursion.pickups[: excursion.rows_used]
    takers = np.empty(len(pickups), np.int64)
    if not _find_takers(takers, pickups, world.characters, players, excursion.rules.expedition.crystals.reach):
        return
    for row in np.flatnonzero(takers != NOBODY).tolist():
        _load(world, excursion, int(takers[row]), int(pickups["value"][row]), vec(pickups["position"][row]))
        pickups["value"][row] = 0
        excursion.changed_pickups.add(row)


@kernel
def _find_takers(
    takers: Array, pickups: Table[Pickup], characters: Table[Character], players: Array, reach: float
) -> bool:
    """Each crystal goes to the nearest player who reaches it. Returns whether any does."""
    taken = False
    for row in range(len(pickups)):
        takers[row] = NOBODY
        if pickups[row].value:
            least = np.inf
            for slot in players:
                offset = vec(characters[slot].position) - vec(pickups[row].position)
                if dot(offset, offset) < min(least, (reach + characters[slot].perks.magnet_reach) ** 2):
                    least, takers[row], taken = dot(offset, offset), slot, True
    return taken


def fall(world: World, excursion: ExpeditionState, slot: int) -> None:
    """A death costs a share of the cargo. Were it all, nobody could gain by carrying on past a checkpoint."""
    dropped_share = excursion.rules.expedition.cargo.dropped_share * (1.0 - world.characters[slot].perks.cargo_kept)
    spill(world, excursion, slot, 1.0 - dropped_share)


def spill(world: World, excursion: ExpeditionState, slot: int, kept_share: float) -> None:
    """Leave a player's cargo where they are, for anyone to take."""
    character = world.characters[slot]
    amount, place = int(character.cargo - int(character.cargo * kept_share)), vec(character.position)
    character.cargo -= amount
    character.errand = 0.0
    if amount:
        lay(world, excursion, place, amount, Loot.DROPPED, _expiry(world, excursion))
        announce(world.events, EventKind.SPILL, place, target=slot, amount=amount)


def run_errands(world: World, excursion: ExpeditionState, players: Array, seconds: float) -> None:
    """Banking and boarding: both take a while in one place, pause under damage, and start over if one leaves."""
    rules, characters, chapter = excursion.rules.expedition, world.characters, excursion.timeline.chapter(world.tick)
    boarding = chapter == RoundPhase.ESCAPE
    havens = excursion.havens.ship.position[np.newaxis] if boarding else excursion.havens.checkpoints["position"]
    are_open = boarding or excursion.timeline.checkpoints_open(world.tick)
    havens = havens[excursion.holds(havens, world.tick) & are_open]  # the collapse closes a checkpoint
    terms = rules.ship if boarding else rules.banking
    arrived = np.empty_like(players)
    count = _list_at_havens(arrived, players, characters, havens, terms.radius)
    fresh_wound = ticks(world.tuning.match.health.shield_delay - rules.banking.hurt_seconds)
    for slot in arrived[:count].tolist():
        character = characters[slot]
        if not (boarding or character.cargo or excursion.purses[slot].unsaved):
            character.errand = 0.0
        elif character.vitals.shield_wait <= max(fresh_wound, 0):
            character.errand += seconds * (1.0 + character.perks.banking_haste) / terms.seconds
        if character.errand > 1.0 - 1e-9:
            _deposit(world, excursion, slot, boarding)


@kernel
def _list_at_havens(arrived: Array, players: Array, characters: Table[Character], havens: Array, radius: float) -> int:
    """Everyone else starts over. Returns how many are listed."""
    count = 0
    for slot in players:
        nearest = np.inf
        for haven in range(len(havens)):
            nearest = min(nearest, length(vec(characters[slot].position) - vec(havens[haven])))
        if nearest <= radius:
            arrived[count] = slot
            count += 1
        else:
            characters[slot].errand = 0.0
    return count


def _deposit(world: World, excursion: ExpeditionState, slot: int, boarding: bool) -> None:
    rules, character, fate, tally = (
        excursion.rules.expedition,
        world.characters[slot],
        excursion.fates[slot],
        world.tallies[slot],
    )
    cargo = int(character.cargo)
    worth = cargo * greed_factor(cargo, rules.banking)
    paid = round(worth * rules.ship.factor) + rules.ship.bonus if boarding else round(worth)
    character.cargo, character.errand = 0, 0.0
    excursion.ledger.banked += cargo
    fate.banked += cargo
    tally.banked += paid
    tally.score += paid
    excursion.purses[slot] = excursion.purses[slot].banked(paid)
    announce(
        world.events, EventKind.BOARD if boarding else EventKind.BANK, vec(character.position), actor=slot, amount=paid
    )
    if boarding:
        fate.boarded = character.aboard = True
        world.vacate(slot)


def _load(world: World, excursion: ExpeditionState, slot: int, amount: int, place: Vec3) -> None:
    character, mended = world.characters[slot], amount * excursion.rules.expedition.cargo.mending
    character.cargo += amount
    full_health = world.tuning.match.health.health + character.physique.extra_health
    character.vitals.health = min(character.vitals.health + mended, full_health)
    excursion.fates[slot].gathered += amount
    announce(world.events, EventKind.LOOT, place, actor=slot, amount=amount)


def _expiry(world: World, excursion: ExpeditionState) -> int:
    return world.tick + ticks(excursion.rules.expedition.crystals.dropped_seconds)
