"""Gathering cargo, dropping it, and banking it at a checkpoint or on the ship."""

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
from game.sim.prizes.crown import deliver_crown
from game.sim.prizes.state import Reason
from game.sim.rules.scoring import pay
from game.sim.world import World, is_standing_player
from game.tuning.expedition import Banking, ExpeditionRules
from game.tuning.modifiers import pay_factor


def greed_factor(cargo: int, tuning: Banking) -> float:
    return max((step.factor for step in tuning.greed if cargo >= step.cargo), default=1.0)


def bank_rate(cargo: int, zones: int, rules: ExpeditionRules) -> float:
    """What each unit of a load pays to a player whose side owns so many zones, before the omens."""
    terms, counted = rules.zones, min(zones, rules.zones.most_counted)
    shares = 1.0 + terms.further_share * (counted - 1) if counted > 0 else 0.0
    return greed_factor(cargo, rules.banking) + terms.rate * shares


def award(world: World, expedition: ExpeditionState, slot: int, amount: int, place: Vec3) -> None:
    """Give new cargo for a kill at `place`. It drops there if the killer is downed, dead or aboard."""
    expedition.ledger.created += amount
    if not is_standing_player(world.characters[slot]):
        lay(world, expedition, place, amount, Loot.DROPPED, _expiry(world, expedition))
    else:
        _load(world, expedition, slot, amount, place)


def gather(world: World, expedition: ExpeditionState, players: Array) -> None:
    pickups = expedition.pickups[: expedition.rows_used]
    takers = np.empty(len(pickups), np.int64)
    if not _find_takers(takers, pickups, world.characters, players, expedition.rules.expedition.crystals.reach):
        return
    for row in np.flatnonzero(takers != NOBODY).tolist():
        slot = int(takers[row])
        withheld = expedition.round_stats[slot].withheld.pop(int(pickups["expires"][row]), 0)
        expedition.ledger.destroyed -= withheld
        _load(world, expedition, slot, int(pickups["value"][row]) + withheld, vec(pickups["position"][row]))
        pickups["value"][row] = 0
        expedition.pickups_changed = True


@kernel
def _find_takers(
    takers: Array, pickups: Table[Pickup], characters: Table[Character], players: Array, reach: float
) -> bool:
    """Each crystal goes to the nearest player who reaches it, and is not downed. Returns whether any does."""
    taken = False
    for row in range(len(pickups)):
        takers[row] = NOBODY
        if pickups[row].value:
            least = np.inf
            for slot in players:
                offset = vec(characters[slot].position) - vec(pickups[row].position)
                is_nearest = dot(offset, offset) < min(least, (reach + characters[slot].perks.magnet_reach) ** 2)
                if is_nearest and not characters[slot].downed:
                    least, takers[row], taken = dot(offset, offset), slot, True
    return taken


def fall(world: World, expedition: ExpeditionState, slot: int) -> None:
    """A death costs a fraction of the cargo. Were it all, nobody could gain by carrying on past a checkpoint."""
    kept = min(world.characters[slot].perks.cargo_kept, 1.0)  # the perks of several upgrades add up
    dropped = expedition.rules.expedition.cargo.dropped_share * (1.0 - kept)
    spill(world, expedition, slot, 1.0 - dropped)


def abandon(world: World, expedition: ExpeditionState, slot: int) -> None:
    """Drop the cargo of a player who leaves.

    Among rivals the pile holds only what a death would drop, or friends could pool their loads by leaving. The rest
    counts as destroyed, unless the player comes back and is the one to take the pile.
    """
    character, stats = world.characters[slot], expedition.round_stats[slot]
    cargo = int(character.cargo)
    stats.abandoned += cargo
    if cargo and expedition.quota is None:
        character.cargo = max(round(cargo * expedition.rules.expedition.cargo.dropped_share), 1)
        withheld = stats.withheld[_expiry(world, expedition)] = cargo - int(character.cargo)
        expedition.ledger.destroyed += withheld
    spill(world, expedition, slot, 0.0)


def spill(world: World, expedition: ExpeditionState, slot: int, kept: float) -> None:
    """Leave a player's cargo where they are, for anyone to take."""
    character = world.characters[slot]
    amount, place = int(character.cargo - int(character.cargo * kept)), vec(character.position)
    character.cargo -= amount
    character.extraction = 0.0
    if amount:
        lay(world, expedition, place, amount, Loot.DROPPED, _expiry(world, expedition))
        announce(world.events, EventKind.SPILL, place, target=slot, cargo=amount)


def step_extraction(world: World, expedition: ExpeditionState, players: Array, seconds: float) -> None:
    """Banking and boarding: both take a while in one place, pause under damage, and start over if one leaves."""
    rules, characters, phase = expedition.rules.expedition, world.characters, expedition.timeline.phase(world.tick)
    boarding = phase == RoundPhase.ESCAPE
    points = expedition.extraction_points
    sites = points.ship.position[np.newaxis] if boarding else points.checkpoints["position"]
    if phase >= RoundPhase.COLLAPSE:  # which closes a checkpoint
        sites = sites[expedition.holds(sites, world.tick)]
    are_open = boarding or expedition.timeline.checkpoints_open(world.tick)
    sites = (sites if are_open else sites[:0]).copy()  # contiguous, or the kernel would need a second signature
    terms = rules.ship if boarding else rules.banking
    arrived = np.empty_like(players)
    count = _list_arrivals(arrived, players, characters, sites, terms.radius)
    last_old_wound = max(world.tick - ticks(rules.banking.hurt_seconds), 0)
    for slot in arrived[:count].tolist():
        character = characters[slot]
        has_crown = boarding and expedition.crown.wearer == slot
        can_bank = not character.downed and (character.cargo or expedition.inventories[slot].unsaved or has_crown)
        boards = boarding and expedition.may_board(slot, int(character.cargo), world.tick)
        if not (boards or can_bank):  # the ship takes the downed too
            character.extraction = 0.0
        elif character.vitals.hurt_tick <= last_old_wound:
            character.extraction += seconds * (1.0 + character.perks.banking_haste) / terms.seconds
        if character.extraction > 1.0 - 1e-9:
            deposit(world, expedition, slot, boards)


@kernel
def _list_arrivals(arrived: Array, players: Array, characters: Table[Character], sites: Array, radius: float) -> int:
    """List the players who stand at a site, and return how many. Everyone else's progress is reset."""
    count = 0
    for slot in players:
        nearest = np.inf
        for index in range(len(sites)):
            nearest = min(nearest, length(vec(characters[slot].position) - vec(sites[index])))
        if nearest <= radius:
            arrived[count] = slot
            count += 1
        else:
            characters[slot].extraction = 0.0
    return count


def deposit(world: World, expedition: ExpeditionState, slot: int, boarding: bool) -> None:
    character, stats = world.characters[slot], expedition.round_stats[slot]
    cargo = int(character.cargo)
    is_at_ship = boarding or expedition.timeline.phase(world.tick) == RoundPhase.ESCAPE
    if is_at_ship and expedition.crown.wearer == slot and is_standing_player(character):
        deliver_crown(world, expedition, slot)
    paid = _pay_for_load(world, expedition, slot, boarding)
    character.cargo, character.extraction = 0, 0.0
    expedition.ledger.banked += cargo
    stats.banked += cargo
    expedition.inventories[slot] = expedition.inventories[slot].banked(paid)
    kind = EventKind.BOARD if boarding else EventKind.BANK
    announce(world.events, kind, vec(character.position), actor=slot, cargo=paid)
    if boarding:
        stats.boarded = character.aboard = True
        character.downed, character.bleeding.revival = False, 0.0
        expedition.crew.append(slot)
        expedition.boardings += 1
        world.vacate(slot)


def _pay_for_load(world: World, expedition: ExpeditionState, slot: int, boarding: bool) -> int:
    """Pay it item by item, so that the player sees what each rule added. Returns the total."""
    rules, character = expedition.rules.expedition, world.characters[slot]
    cargo, zones = int(character.cargo), int(np.count_nonzero(world.zones["owner"] == character.team))
    worth = shipped = cargo * bank_rate(cargo, zones, rules)
    if boarding:
        shipped = worth * rules.ship.factor + (rules.ship.bonus if expedition.earns_bonus(slot) else 0)
    subtotals = {
        Reason.CARGO: cargo,
        Reason.GREED: cargo * greed_factor(cargo, rules.banking),
        Reason.ZONE_RATE: worth,
        Reason.SHIP: shipped,
        Reason.OMENS: shipped * pay_factor(world.planet.spec.omens),
    }
    total, paid = round(subtotals[Reason.OMENS]), 0
    for reason, subtotal in subtotals.items():
        if (points := min(round(subtotal), total) - paid) > 0:  # a host's factor below 1 shortens the items before it
            pay(world, slot, reason, points)
            paid += points
    return paid


def _load(world: World, expedition: ExpeditionState, slot: int, amount: int, place: Vec3) -> None:
    character, stats = world.characters[slot], expedition.round_stats[slot]
    regained = min(amount, stats.abandoned)
    mended = (amount - regained) * expedition.rules.expedition.cargo.mending
    stats.abandoned -= regained
    stats.gathered += amount
    character.cargo += amount
    full_health = world.tuning.match.health.health + character.modifiers.extra_health
    character.vitals.health = min(character.vitals.health + mended, full_health)
    announce(world.events, EventKind.LOOT, place, actor=slot, cargo=amount)


def _expiry(world: World, expedition: ExpeditionState) -> int:
    return world.tick + ticks(expedition.rules.expedition.crystals.dropped_seconds)
