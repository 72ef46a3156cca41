"""The ways to gain points. Each source lists ventures, with the points to expect and the seconds that they take.

The points follow from the rules in force, so the advice follows a host's tuning. The odds are rough guesses, which the
`balance` benchmark checks: obeying the line must score about as well as the best strategy.
"""

import math
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

import numpy as np

from game.client.advice.memory import Memory
from game.client.advice.outlook import Outlook
from game.client.expedition.mates import mates_of
from game.client.expedition.objective import Task, Tone, ZoneReport, marked, surface_distance
from game.core.arrays import lengths
from game.core.vec import Vec3, dot, length
from game.sim.expedition.cargo import greed_factor
from game.sim.expedition.pickups import Loot
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import TICK
from game.sim.prizes.state import CrownPhase

_TURNING = 1.5  # seconds that any venture costs, to read the line and to turn

_NEAREST_PILES = 16  # that are weighed
_CLUSTER, _NEIGHBOURS = 4.0, 14.0  # metres: all, and half, of what lies so near to a pile counts with it
_PILE_LIFE = 20.0  # seconds, in which a pile that is not taken at once is likely to go to someone else
_MENDING = 0.4  # points for each point of health that a crystal restores
_PILE_NAMES = {
    Loot.CRYSTAL: "Gather crystals",
    Loot.RICH: "Take the rich crystal",
    Loot.DROPPED: "Take the dropped cargo",
}

_UNSEEN_CARGO = 16.0  # that a place is expected to have when it has long been out of sight

_TENURE = 40.0  # seconds for which a zone is kept
_TENURE_CARGO = 100  # that is gathered meanwhile
_CROP_SHARE = 0.7  # of what a zone grows, that goes to its owner
_UPGRADE = 30.0  # points that an offer is worth
_GUARD_SECONDS = 4.0
_ZONE_LIFE = 40.0  # seconds, in which someone else is likely to come to a zone
_WATCH_SECONDS = 20.0  # for which a zone is held before the advice expects to move on

_LIFE = 80.0  # seconds between two deaths; half as long for a player who is on every map
_NEXT_CHANCE = 45.0  # seconds until a checkpoint is near again
_LEAST_LOAD = 50  # is worth a word about the checkpoint
_EARLY_SECONDS = 10.0  # for which it can pay to wait for the ship
_BOARDING_RISK = 0.3  # that one more venture costs whatever boarding would pay,
_CROWN_RISK = 0.5  # or the crown

_DUEL_SECONDS = 7.0
_DEATH = 40.0  # points that are not gained meanwhile
_CHASE_LIFE = 18.0  # seconds, in which a marked player is likely to get away
_CROWN_LIFE = 100.0  # for which a wearer has even odds of keeping it
_RACE_LIFE = 30.0  # seconds, in which someone else is likely to reach a loose crown


class Venture(NamedTuple):
    key: Hashable  # the same from frame to frame
    task: Task
    words: str  # without the distance
    place: Vec3
    within: float
    points: float
    seconds: float  # until it is done
    there: str = ""  # the words for whoever has arrived
    tone: Tone = Tone.PLAIN

    @property
    def rate(self) -> float:
        return self.points / (self.seconds + _TURNING)


Source = Callable[[Outlook, Memory], Iterator[Venture]]


def gathering(outlook: Outlook, memory: Memory) -> Iterator[Venture]:
    expedition, pickups = outlook.expedition, outlook.expedition.pickups
    rows = np.flatnonzero(pickups["value"])
    if not len(rows):
        return
    distances = lengths(pickups["position"][rows] - outlook.here)
    piles = pickups[rows[np.argsort(distances / np.sqrt(pickups["value"][rows]))[:_NEAREST_PILES]]]
    places, values = piles["position"], piles["value"]
    offsets = places[:, np.newaxis] - places
    apart = lengths(offsets)
    totals = ((apart < _CLUSTER) @ values + (apart < _NEIGHBOURS) @ values) / 2
    wounds = max(outlook.match.health.health - outlook.scene.hud.health, 0.0)
    mates = [mate.place for mate in mates_of(outlook.scene, downed=False)]
    fuel = f"{outlook.shortfall:,} fuel to go: " if outlook.lacks_fuel else ""
    columns = map(Vec3._make, places.tolist()), totals.tolist(), piles["kind"].tolist(), piles["expires"].tolist()
    for place, total, kind, expires in zip(*columns, strict=True):
        seconds = outlook.travel(place)
        if memory.shuns(place) or (expires and expedition.tick + seconds / TICK > expires):
            continue
        points = total * outlook.cargo_worth + _MENDING * min(total * outlook.rules.cargo.mending, wounds)
        points *= math.exp(-seconds / _PILE_LIFE)
        if any(length(mate - place) < length(outlook.here - place) for mate in mates):
            points /= 2.0
        words = _PILE_NAMES[Loot(kind)]
        yield Venture(place, Task.GATHER, fuel + words.lower() if fuel else words, place, 1.0, points, seconds)


def searching(outlook: Outlook, memory: Memory) -> Iterator[Venture]:
    """The places that have been out of sight for long enough to have grown crystals."""
    regrown = np.minimum((outlook.now - memory.looked) / outlook.rules.crystals.regrow_seconds, 1.0)
    merits = regrown / (lengths(memory.lookouts - outlook.here) + 20.0)
    fuel = f"{outlook.shortfall:,} fuel to go: search" if outlook.lacks_fuel else "Search"
    sound = memory.lookouts @ outlook.ship / (lengths(memory.lookouts) * length(outlook.ship))
    merits *= sound >= math.cos(outlook.expedition.timeline.safe_angle(outlook.expedition.tick))
    for index in np.argsort(-merits)[:6].tolist():
        place = Vec3(*memory.lookouts[index].tolist())
        if merits[index] and not memory.shuns(place):
            points, seconds = _UNSEEN_CARGO * regrown[index] * outlook.cargo_worth, outlook.travel(place) + 2.0
            yield Venture(("search", index), Task.SEARCH, f"{fuel} for crystals", place, 6.0, points, seconds)


def zones(outlook: Outlook, _memory: Memory) -> Iterator[Venture]:
    rules, scoring, is_crew = outlook.rules.zones, outlook.match.scoring, outlook.expedition.fuel is not None
    crop = rules.crystal_value / (rules.co_op_seconds if is_crew else rules.crystal_seconds) * outlook.cargo_worth
    income = _CROP_SHARE * crop + scoring.holding / scoring.holding_seconds
    for zone in outlook.zones:
        travel = max(zone.distance - outlook.match.capture.radius, 0.0) / outlook.speed
        lasts = _seconds_live(outlook, zone)
        if zone.owner != outlook.team:
            venture = _capture(outlook, zone, travel, income, lasts)
        elif zone.progress or zone.contested:
            venture = _defence(outlook, zone, travel, income, lasts)
        else:
            words, there = f"Hold zone {zone.letter}", f"Hold zone {zone.letter}: its crystals grow here"
            watch = min(_WATCH_SECONDS, lasts - travel)
            # Crystals wait for their owner, so a crew loses nothing by leaving.
            points = income * watch * (0.3 if is_crew else 1.0)
            venture = _zone_venture(outlook, zone, Task.HOLD, words, points, travel + max(watch, 1.0), there)
        if venture and venture.points > 0.0 and (venture.task == Task.HOLD or venture.seconds < lasts):
            yield venture


def _seconds_live(outlook: Outlook, zone: ZoneReport) -> float:
    """Until it goes dormant, or the ship leaves. The first quake leaves only the zones nearest to the ship live."""
    quake, sites, timeline = outlook.until(RoundPhase.TREMORS), outlook.scene.planet.zones, outlook.expedition.timeline
    if quake > 0.0 and np.count_nonzero(
        sites["position"] @ outlook.ship > dot(zone.position, outlook.ship) + 1e-3
    ) >= len(outlook.zones):
        return quake
    angle = surface_distance(zone.position, outlook.ship, 1.0)
    return min((float(timeline.reaches(np.array(angle))) - outlook.expedition.tick) * TICK, outlook.last_call)


def _capture(outlook: Outlook, zone: ZoneReport, travel: float, income: float, lasts: float) -> Venture | None:
    alone, letter = outlook.match.capture.seconds_alone, zone.letter
    is_ours, is_inside = zone.claimant == outlook.team, outlook.scene.hud.zone == zone.number
    if (
        is_ours
        and not (is_inside or zone.contested)
        and _has_mate_in(outlook, zone)
        and travel > alone * (1.0 - zone.progress) / 2
    ):
        return None
    seconds = travel + alone * (1.0 + (-zone.progress if is_ours else zone.progress)) + _GUARD_SECONDS * zone.guards
    has_rival = bool(zone.progress and not is_ours) or (zone.contested and not zone.guards)
    odds = (
        outlook.fitness ** (1.0 if has_rival or zone.guards else 0.3) * (0.55 if has_rival else 0.85) * 0.9**zone.guards
    )
    odds *= math.exp(-travel / _ZONE_LIFE)
    tenure = min(_TENURE, max(lasts - seconds, 0.0))
    prize = outlook.match.scoring.capture + _UPGRADE + income * tenure * 0.6
    prize += outlook.rate_gained(0, 1) * (outlook.expedition.cargo + _TENURE_CARGO) * tenure / _TENURE
    guards = f"{zone.guards} guard{'s' * (zone.guards > 1)}"
    if zone.guards:
        words, there = f"Take zone {letter} from {guards}", f"Zone {letter} is guarded: defeat {guards} in the ring"
    else:
        words, there = f"Take zone {letter}", f"Stay in the ring to take zone {letter}"
        there = f"Zone {letter} is contested: drive them out" if zone.contested else there
    return _zone_venture(outlook, zone, Task.CAPTURE, words, _gamble(outlook, prize, odds), seconds, there)


def _defence(outlook: Outlook, zone: ZoneReport, travel: float, income: float, lasts: float) -> Venture | None:
    if travel > outlook.match.capture.seconds_alone * (1.0 - zone.progress) + _DUEL_SECONDS:
        return None
    prize = income * min(_TENURE, max(lasts - travel, 0.0)) * 0.6 + outlook.rules.bounty.kill
    prize += outlook.rate_gained(-1, 0) * outlook.expedition.cargo
    seconds = travel + _DUEL_SECONDS
    words, there = f"Defend zone {zone.letter}", f"Zone {zone.letter} is contested: drive them out"
    points = _gamble(outlook, prize, 0.6 * outlook.fitness)
    return _zone_venture(outlook, zone, Task.CAPTURE, words, points, seconds, there if zone.contested else words)


def _zone_venture(
    outlook: Outlook, zone: ZoneReport, task: Task, words: str, points: float, seconds: float, there: str
) -> Venture:
    return Venture(
        ("zone", zone.number), task, words, zone.position, outlook.match.capture.radius, points, seconds, there
    )


def _has_mate_in(outlook: Outlook, zone: ZoneReport) -> bool:
    reach = outlook.match.capture.radius + 2.0  # a pin is that rough
    return any(length(mate.place - zone.position) < reach for mate in mates_of(outlook.scene, downed=False))


def _gamble(outlook: Outlook, prize: float, odds: float) -> float:
    """Half of the attempts that fail end in death."""
    return odds * prize - (1.0 - odds) / 2.0 * (outlook.stake + _DEATH)


def hunting(outlook: Outlook, memory: Memory) -> Iterator[Venture]:
    """Only those whom the map shows. The frame also has enemies behind walls, whom the line must not give away."""
    scene, expedition, rules = outlook.scene, outlook.expedition, outlook.rules
    if expedition.fuel:
        return
    posed, pins = scene.characters, scene.pins[scene.pins["marked"]]
    shown = posed[marked(scene) | (posed["slot"] == expedition.wanted) | (posed["slot"] == expedition.crown.wearer)]
    shown = shown[shown["net_state"]["vitality"] > 0]
    places = zip(
        (*shown["slot"].tolist(), *pins["slot"].tolist()),
        (*shown["root"].tolist(), *pins["place"].tolist()),
        strict=True,
    )
    for slot, place in places:
        if (player := scene.players.get(slot)) is None or player.team == outlook.team:
            continue
        seconds = 1.3 * outlook.travel(Vec3(*place))
        is_paid = memory.pays_bounty(slot, outlook.now + seconds)
        prize = is_paid * (rules.bounty.kill + rules.bounty.leader * (slot == expedition.wanted))
        if slot == expedition.crown.wearer:
            prize, words = prize + _crown_points(outlook, seconds), f"Take the crown from {player.name}"
        elif slot == expedition.wanted:
            words = f"Hunt {player.name} for the bounty"
        else:
            prize += rules.banking.marked_from * rules.cargo.dropped_share * outlook.cargo_worth
            words = f"Hunt {player.name} for their cargo"
        points = _gamble(outlook, prize, 0.5 * outlook.fitness) * math.exp(-seconds / _CHASE_LIFE)
        yield Venture(("hunt", slot), Task.HUNT, words, Vec3(*place), 5.0, points, seconds + _DUEL_SECONDS, words)


def crown(outlook: Outlook, _memory: Memory) -> Iterator[Venture]:
    state = outlook.expedition.crown
    if not state.is_loose:
        return
    place, lands = Vec3(*state.place), (state.lands - outlook.expedition.tick) * TICK
    travel = outlook.travel(place)
    seconds = max(travel, lands)
    points = _crown_points(outlook, seconds) * math.exp(-max(travel - max(lands, 0.0), 0.0) / _RACE_LIFE)
    if any(length(mate.place - place) < length(outlook.here - place) for mate in mates_of(outlook.scene, False)):
        points /= 4.0
    words = there = "Take the crown"
    if state.phase == CrownPhase.FALLING and lands > 0.0:
        words, there = f"The crown lands in {math.ceil(lands)} s", f"Wait here: the crown lands in {math.ceil(lands)} s"
    yield Venture("crown", Task.CROWN, words, place, 1.0, points, seconds, there)


def _crown_points(outlook: Outlook, when: float) -> float:
    """Of having it from then on. It pays only at the ship, so it is worth the more the sooner that lands."""
    rules, wait = outlook.rules.crown, max(outlook.until(RoundPhase.ESCAPE) - when, 0.0)
    if outlook.expedition.fuel:
        return outlook.crown_worth + rules.per_second * wait
    return (rules.worth + rules.per_second * wait) / (1.0 + (wait / _CROWN_LIFE) ** 2)


def banking(outlook: Outlook, _memory: Memory) -> Iterator[Venture]:
    """It gains what a death would lose, and the zones' rate while that lasts. It gives up the next step of greed."""
    expedition, terms, cargo = outlook.expedition, outlook.rules.banking, outlook.expedition.cargo
    meets_quota = expedition.fuel is not None and 0 < expedition.fuel.shortfall <= cargo
    if cargo < _LEAST_LOAD and not meets_quota and not (cargo and expedition.extraction):
        return
    is_hunted = cargo >= terms.marked_from or outlook.wears_crown or expedition.wanted == outlook.scene.slot
    life = _LIFE * outlook.fitness * (2.0 if expedition.fuel else 0.5 if is_hunted else 1.0)
    risk = 1.0 - math.exp(-_NEXT_CHANCE / max(life, 1.0))
    points = outlook.load_worth * outlook.rules.cargo.dropped_share * risk
    if not expedition.fuel and outlook.until(RoundPhase.ESCAPE) < _NEXT_CHANCE:  # the next is the fight at the ship
        points += outlook.load_worth * _BOARDING_RISK
    if not expedition.fuel:
        points += 0.7 * cargo * outlook.rate_gained(-outlook.owned, 0)
    points -= (1.0 - risk) * cargo * (greed_factor(cargo + 100, terms) - greed_factor(cargo, terms))
    points += outlook.load_worth * meets_quota
    words = (
        f"Bank {cargo:,} cargo{' as fuel' if expedition.fuel and expedition.fuel.shortfall else ''} at the checkpoint"
    )
    words = "Bank your cargo to meet the quota" if meets_quota else words
    stay = terms.seconds * (1.0 - (expedition.extraction or 0.0))
    for number, site in enumerate(expedition.extraction_points.checkpoints["position"].tolist()):
        place = Vec3(*site)
        arrival = max(outlook.distance(place) - terms.radius, 0.0) / outlook.speed
        if outlook.until(RoundPhase.BANKING) <= arrival < outlook.until(RoundPhase.ESCAPE) - stay:
            there = "Stay in the circle to bank"
            yield Venture(("bank", number), Task.BANK, words, place, terms.radius, points, arrival + stay, there)


def boarding(outlook: Outlook, _memory: Memory) -> Iterator[Venture]:
    """As a venture it is a choice. `last_call` makes it a must."""
    terms, travel, lands = outlook.rules.ship, outlook.travel(outlook.ship), outlook.until(RoundPhase.ESCAPE)
    fuel = outlook.expedition.fuel
    if lands > travel + _EARLY_SECONDS:
        return
    prize = outlook.load_worth * terms.factor + outlook.crown_worth * outlook.wears_crown
    if fuel is None:
        risk = _CROWN_RISK if outlook.wears_crown else _BOARDING_RISK
        yield to_the_ship(outlook)._replace(points=risk * (prize + terms.bonus))
    elif not outlook.lacks_fuel and not fuel.barred:
        yield to_the_ship(outlook)._replace(points=prize + terms.bonus)
    elif prize and not fuel.barred:  # until it is unloaded, the mates cannot know that less is needed
        yield to_the_ship(outlook)._replace(points=prize)


def to_the_ship(outlook: Outlook) -> Venture:
    expedition, terms, lands = outlook.expedition, outlook.rules.ship, outlook.until(RoundPhase.ESCAPE)
    words, there, tone = "Board the ship", "Stay in the circle to board", Tone.URGENT
    if lands > 0.0:
        words, there, tone = (
            "Head for the ship's site",
            f"Wait here: the ship lands in {math.ceil(lands)} s",
            Tone.PLAIN,
        )
    elif expedition.fuel and expedition.fuel.barred:
        words = there = "The ship cannot leave while the boss lives"
    elif outlook.lacks_fuel and outlook.left > outlook.rules.quota.last_boarding_seconds:
        is_laden = expedition.cargo or outlook.wears_crown
        words = (
            "Unload your cargo at the ship" if is_laden else f"{outlook.shortfall:,} fuel short: creatures carry some"
        )
        there = "Stay in the circle to unload" if is_laden else words
    if outlook.wears_crown and (lands > 0.0 or words == "Board the ship"):
        words = "Carry the crown to the ship"
    seconds = max(outlook.travel(outlook.ship), lands) + terms.seconds * (1.0 - (expedition.extraction or 0.0))
    return Venture("ship", Task.BOARD, words, outlook.ship, terms.radius, 0.0, seconds, there, tone)


SOURCES: tuple[Source, ...] = gathering, searching, zones, hunting, crown, banking, boarding
