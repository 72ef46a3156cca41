"""The crown: it falls on the far side, changes heads, and pays whoever carries it aboard.

It only ever comes to rest on a spawn site whose ground will last, so it is never lost and can be reached on foot.

    ABSENT or GUARDED -> FALLING -> LYING <-> LEAPING <- CARRIED -> WON
                                      '--------------------^
"""

import numpy as np
from msgspec.structs import replace

from game.core.arrays import lengths
from game.core.vec import Vec3, unit, vec
from game.sim.events import EventKind, announce
from game.sim.expedition.state import ExpeditionState
from game.sim.limits import NOBODY, TICK_RATE, ticks
from game.sim.prizes.state import Crown, CrownPhase, PrizeNews, Reason
from game.sim.rules.scoring import pay
from game.sim.world import World, is_standing_player
from game.tuning.modifiers import pay_factor

_SKY = 120.0  # metres up, from where it falls
_FUEL_ROUNDING = 10


def step_crown(world: World, expedition: ExpeditionState, players: np.ndarray, elapsed: int) -> None:
    """`players` are alive and have someone playing them. `elapsed` is the ticks since the last call."""
    crown, rules = expedition.crown, expedition.rules.expedition.crown
    match crown.phase:
        case CrownPhase.ABSENT | CrownPhase.GUARDED if rules.appears:
            _await_its_time(world, expedition)
        case CrownPhase.FALLING | CrownPhase.LEAPING if world.tick >= crown.lands:
            expedition.crown = replace(crown, phase=CrownPhase.LYING, since=world.tick)
            if crown.phase == CrownPhase.FALLING:
                _tell(world, expedition, PrizeNews.CROWN_LANDED)
        case CrownPhase.LYING:
            _lie(world, expedition, players)
        case CrownPhase.CARRIED if crown.carrier is not None:
            if not is_standing_player(world.characters[crown.carrier]):
                drop_crown(world, expedition, crown.carrier)
            elif crown.carrier in players:
                expedition.round_stats[crown.carrier].crowned_ticks += elapsed
    if CrownPhase.ABSENT < expedition.crown.phase < CrownPhase.WON and world.tick % TICK_RATE < elapsed:
        _appraise(world, expedition)


def drop_crown(world: World, expedition: ExpeditionState, slot: int) -> None:
    """For a player who is downed, dies or leaves. It does nothing unless the crown is theirs."""
    crown = expedition.crown
    if crown.wearer == slot and not world.is_over:
        _leap(world, expedition, vec(world.characters[slot].position))
        _tell(world, expedition, PrizeNews.CROWN_DROPPED, slot)
    elif crown.carrier == slot:  # or the slot's next owner would be shown with it
        expedition.crown = replace(crown, carrier=None)


def deliver_crown(world: World, expedition: ExpeditionState, slot: int) -> None:
    """Pay the carrier, who has reached the ship. The points go into their savings, as those for cargo do."""
    _appraise(world, expedition)
    crown = expedition.crown = replace(expedition.crown, phase=CrownPhase.WON, since=world.tick)
    expedition.ledger.created += crown.fuel
    expedition.ledger.banked += crown.fuel
    expedition.inventories[slot] = expedition.inventories[slot].banked(crown.worth)
    pay(world, slot, Reason.CROWN, crown.worth)
    _tell(world, expedition, PrizeNews.CROWN_WON, slot)


def _await_its_time(world: World, expedition: ExpeditionState) -> None:
    rules, boss = expedition.rules.expedition.crown, expedition.boss
    if boss is None:
        lands = expedition.timeline.crown_lands()
        if world.tick >= lands - ticks(rules.warning_seconds):
            _fall(world, expedition, expedition.last_refuge * -world.planet.radius, max(lands, world.tick + 1))
    elif not boss.alive:
        _fall(world, expedition, boss.place, world.tick + ticks(rules.boss_warning_seconds))
    elif expedition.crown.phase == CrownPhase.ABSENT:
        expedition.crown = Crown(CrownPhase.GUARDED, since=world.tick)
        _appraise(world, expedition)


def _fall(world: World, expedition: ExpeditionState, near: Vec3, lands: int) -> None:
    place = _lasting_site(world, expedition, near, lands)
    expedition.crown = Crown(CrownPhase.FALLING, place, place + unit(place) * _SKY, world.tick, lands)
    _appraise(world, expedition)
    _tell(world, expedition, PrizeNews.CROWN_FALLING)


def _leap(world: World, expedition: ExpeditionState, origin: Vec3) -> None:
    lands = world.tick + ticks(expedition.rules.expedition.crown.leap_seconds)
    expedition.crown = Crown(
        CrownPhase.LEAPING, _lasting_site(world, expedition, origin, lands), origin, world.tick, lands
    )
    _appraise(world, expedition)


def _lie(world: World, expedition: ExpeditionState, players: np.ndarray) -> None:
    """As in a zone, only a player who is at risk counts."""
    crown, rules, characters = expedition.crown, expedition.rules.expedition, world.characters
    distances = lengths(characters["position"][players] - crown.place)
    near = np.flatnonzero(distances < rules.crown.reach)
    for slot in players[near[np.argsort(distances[near])]].tolist():
        if not characters[slot].downed and not characters[slot].vitals.protection:
            expedition.crown = replace(crown, phase=CrownPhase.CARRIED, since=world.tick, carrier=slot)
            _appraise(world, expedition)
            _tell(world, expedition, PrizeNews.CROWN_TAKEN, slot)
            return
    if world.tick >= expedition.crown_checked + TICK_RATE // 2:
        expedition.crown_checked = world.tick
        lasting = expedition.lasting_spawns(world.planet, world.tick + ticks(rules.collapse.warning_seconds))
        if lasting.any() and not lasting[lengths(world.planet.spawns["position"] - crown.place).argmin()]:
            _leap(world, expedition, Vec3(*crown.place))
            _tell(world, expedition, PrizeNews.CROWN_FLED)


def _lasting_site(world: World, expedition: ExpeditionState, near: Vec3, lands: int) -> Vec3:
    """The spawn nearest to `near` that holds for a good while after `lands`, or else the ship's site."""
    until = min(lands + ticks(expedition.rules.expedition.crown.ground_seconds), expedition.timeline.end)
    sites = world.planet.spawns["position"][expedition.lasting_spawns(world.planet, until)]
    site = sites[lengths(sites - near).argmin()] if len(sites) else expedition.extraction_points.ship.position
    return Vec3(*site.tolist())


def _appraise(world: World, expedition: ExpeditionState) -> None:
    """Time worn pays only its wearer, so that an ambush at the ship is worth less than the journey."""
    crown, rules, quota = expedition.crown, expedition.rules.expedition.crown, expedition.quota
    seconds = 0 if crown.carrier is None else expedition.round_stats[crown.carrier].crowned_ticks // TICK_RATE
    worth = round((rules.worth + rules.per_second * seconds) * pay_factor(world.planet.spec.omens))
    fuel = round(quota.needed * rules.quota_share / _FUEL_ROUNDING) * _FUEL_ROUNDING if quota else 0
    if (worth, fuel) != (crown.worth, crown.fuel):
        expedition.crown = replace(crown, worth=worth, fuel=fuel)


def _tell(world: World, expedition: ExpeditionState, news: PrizeNews, actor: int = NOBODY) -> None:
    crown = expedition.crown
    place = vec(expedition.extraction_points.ship.position) if news == PrizeNews.CROWN_WON else Vec3(*crown.place)
    announce(world.events, EventKind.PRIZE, place, part=news, actor=actor, cargo=crown.worth)
