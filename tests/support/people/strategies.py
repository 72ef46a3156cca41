"""Ways to play. Each is the HUD's `Advisor` with its own ventures, so all avoid the collapse and make the ship.

`obey` is the objective line itself. The others follow one track, with the line's judgement of what is on it.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from game.client.advice.advisor import Advisor
from game.client.advice.ventures import SOURCES, Venture, banking, boarding, crown, gathering, hunting, searching, zones
from game.client.expedition.objective import Task, report_zones
from game.core.arrays import lengths
from game.core.vec import Vec3, length, vec
from game.sim.expedition.pickups import Loot
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import MAX_SEATS

_IDLING = 0.5  # points a second: the worth of waiting, which anything real beats
_ABOVE_ALL = 1000.0  # points
_TERRITORY = 45.0  # metres round a camp


@dataclass(frozen=True)
class Plan:
    sources: tuple[Callable, ...]
    fires: bool = True
    hunts_birds: bool = False  # whenever a flock is in sight


class Strategy:
    def __init__(self, plan):
        self.plan, self._advisor = plan, Advisor(plan.sources)

    def goal(self, scene):
        return self._advisor.advise(scene, report_zones(scene))


def _only(source, keeps):
    return lambda outlook, memory: (venture for venture in source(outlook, memory) if keeps(outlook, venture))


def _wait(outlook, key, place, within, task=Task.HOLD):
    seconds = outlook.travel(place) + 2.0
    return Venture(key, task, "Wait", place, within, _IDLING * seconds, seconds)


def _is_in_a_zone(outlook, venture):
    return any(length(venture.place - zone.position) < 2.0 * outlook.match.capture.radius for zone in outlook.zones)


def _is_spoil(outlook, venture):
    """Dropped cargo, or any crystal that is a step away."""
    pickups = outlook.expedition.pickups
    dropped = pickups["position"][(pickups["kind"] == Loot.DROPPED) & (pickups["value"] > 0)]
    return venture.seconds < 1.0 or list(venture.place) in dropped.tolist()


def _stalking(outlook, memory):
    """Every enemy in the frame, seen or not, by what they carry and how hurt they are."""
    others = outlook.scene.characters[1:]
    states = others["net_state"]
    columns = others["slot"], others["root"], states["team"], states["cargo"], states["vitality"], states["protected"]
    for slot, place, team, cargo, vitality, is_protected in zip(*(column.tolist() for column in columns), strict=True):
        if team == outlook.team or not vitality or is_protected:
            continue
        bounty = outlook.rules.bounty.kill * memory.pays_bounty(slot, outlook.now) if slot < MAX_SEATS else 10
        points = 0.6 * (bounty + cargo * outlook.rules.cargo.dropped_share * outlook.cargo_worth)
        seconds = 1.3 * outlook.travel(Vec3(*place)) + 2.0 + 5.0 * vitality / 1023
        yield Venture(("hunt", slot), Task.HUNT, "Hunt", Vec3(*place), 5.0, points, seconds)


def _prowling(outlook, _memory):
    """Where prey will be: zones that are being taken, or have an owner."""
    for zone in outlook.zones:
        if zone.distance > 15.0 and zone.owner != outlook.team:
            venture = _wait(outlook, ("prowl", zone.number), zone.position, 12.0, Task.SEARCH)
            yield venture._replace(points=20.0 if zone.progress or zone.contested else 10.0 if zone.owner else 4.0)


def _coveting(outlook, memory):
    """The crown, wherever it is. It is known to land on the far side, so they are there in time."""
    wearer = outlook.expedition.crown.wearer
    for venture in (*crown(outlook, memory), *(e for e in hunting(outlook, memory) if e.key == ("hunt", wearer))):
        yield venture._replace(points=_ABOVE_ALL)
    far_side = vec(memory.lookouts[np.argmin(memory.lookouts @ outlook.ship)].tolist())
    lands = outlook.expedition.timeline.crown_lands() / 60 - outlook.now
    if outlook.rules.crown.warning_seconds < lands < outlook.travel(far_side) + 5.0:
        yield _wait(outlook, "far side", far_side, 10.0)._replace(points=_ABOVE_ALL)


def _camp(site_of):
    """It waits there, kills whoever comes, and takes all that lies about."""

    def is_near(outlook, venture):
        return length(venture.place - site_of(outlook)) < _TERRITORY

    def waiting(outlook, _memory):
        yield _wait(outlook, "camp", site_of(outlook), 10.0)

    near = (_only(source, is_near) for source in (gathering, _stalking, hunting, crown))
    return Plan((waiting, *near, banking, _only(boarding, lambda outlook, _: outlook.wears_crown)))


def _toll_gate(outlook):
    """The checkpoint that lasts longest, and then the ship."""
    places = [vec(place) for place in outlook.expedition.extraction_points.checkpoints["position"].tolist()]
    place = min(places, key=lambda place: length(place - outlook.ship), default=outlook.ship)
    return place if outlook.until(RoundPhase.ESCAPE) > 15.0 and outlook.clearance(place, 20.0) > 15.0 else outlook.ship


def _hiding(outlook, memory):
    """Far from the zones and the checkpoints."""
    busy = [zone.position for zone in outlook.zones] + outlook.expedition.extraction_points.checkpoints[
        "position"
    ].tolist()
    seclusion = lengths(memory.lookouts[:, np.newaxis] - np.reshape(busy, (-1, 3))).min(axis=1, initial=100.0)
    for index in np.argsort(lengths(memory.lookouts - outlook.here) - 2.0 * np.minimum(seclusion, 60.0))[:8].tolist():
        yield _wait(outlook, ("hide", index), vec(memory.lookouts[index].tolist()), 4.0, Task.WAIT)


_EXITS = banking, boarding
_FORAGING = gathering, searching

OBEY = "obey"
PLANS = {
    OBEY: Plan(SOURCES),
    "never_fire": Plan((*_FORAGING, *_EXITS), fires=False),
    "zones": Plan((zones, _only(gathering, _is_in_a_zone), *_EXITS)),
    "hunt": Plan((hunting, _stalking, _prowling, _only(gathering, _is_spoil), *_EXITS)),
    "crown": Plan((_coveting, *_FORAGING, *_EXITS)),
    "camp_ship": _camp(lambda outlook: outlook.ship),
    "hide": Plan((_hiding, _only(gathering, lambda _, venture: venture.seconds < 2.0), boarding), fires=False),
    # Cheap tricks.
    "gather": Plan((*_FORAGING, *_EXITS)),  # and shoot back
    "hoard": Plan((*_FORAGING, boarding)),  # for the best rate, at the ship
    "sneak": Plan((*_FORAGING, zones, crown, *_EXITS), fires=False),  # all that can be had without a shot
    "birds": Plan((*_FORAGING, *_EXITS), hunts_birds=True),
    "toll": _camp(_toll_gate),  # rob those who come to bank
}
ONE_TRACK = [name for name in PLANS if name != OBEY]
