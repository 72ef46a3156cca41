"""The objectives that come before any gain: the player's life, a mate's, and the boss."""

import math

from game.client.advice.boss import boss_task, boss_warning
from game.client.advice.outlook import Outlook
from game.client.expedition.footing import firm_ground, footing_at
from game.client.expedition.mates import mates_of
from game.client.expedition.objective import Objective, Task, Tone, least_marked, may_board
from game.client.expedition.pinning import own_pin, pinned_mates
from game.core.vec import length
from game.sim.boss.sample import Stance
from game.sim.net_state import PinPhase

_GROUND_WARNING = 6.0  # seconds
_BOSS_SECONDS = 45.0  # with less before the ship leaves, a rival lets the boss be
_RESCUE_SECONDS = 25.0  # with less, there is time only for a mate who is at hand
_RESCUE_MARGIN = 2.0  # seconds by which a new rescue must be in time, since a mate's clock comes in whole ones


def emergency(outlook: Outlook, is_rescuing: bool) -> Objective | None:
    return (
        _aboard(outlook)
        or _downed(outlook)
        or _pinned(outlook)
        or _breaking_ground(outlook)
        or _in_the_way(outlook)
        or _meteor(outlook)
        or _pinned_mate(outlook)
        or _rescue(outlook, 0.0 if is_rescuing else _RESCUE_MARGIN)
        or _overtaken(outlook)
        or _boss(outlook)
    )


def _aboard(outlook: Outlook) -> Objective | None:
    expedition = outlook.expedition
    if not expedition.aboard:
        return None
    if expedition.fuel and (short := expedition.fuel.shortfall):
        return Objective(f"You are aboard, but the ship is {short:,} fuel short", tone=Tone.URGENT)
    return Objective("You are aboard. Open the map for the shop and the star map", tone=Tone.GOOD)


def _downed(outlook: Outlook) -> Objective | None:
    scene, here, ship, seconds = outlook.scene, outlook.here, outlook.ship, outlook.scene.hud.bleed_seconds
    if seconds is None:
        return None
    if outlook.expedition.extraction is not None:
        return Objective("Stay in the circle to board", tone=Tone.GOOD)
    if scene.hud.revival:
        return Objective("Keep still: you are being revived", tone=Tone.GOOD)
    terms, speed = outlook.rules.ship, outlook.match.downed.crawl_speed
    is_in_reach = length(ship - here) - terms.radius < (seconds - terms.seconds) * speed
    if is_in_reach and may_board(outlook.expedition, scene.slot):
        return Objective(f"Crawl to the ship, {outlook.away(ship)}", ship, Tone.URGENT, Task.BOARD, terms.radius)
    mate = min(mates_of(scene, downed=False), key=lambda mate: length(mate.place - here), default=None)
    if mate is None:
        return Objective("You are downed. Crawl to cover", tone=Tone.URGENT)
    return Objective(f"You are downed. Crawl to {mate.name}, {outlook.away(mate.place)}", None, Tone.URGENT)


def _pinned(outlook: Outlook) -> Objective | None:
    phase, _ = own_pin(outlook.scene)
    if phase == PinPhase.AWAITING_HELP:
        return Objective("Pinned! Hold on for a team mate", tone=Tone.URGENT)
    return Objective("Pinned! Hold jump to throw it off", tone=Tone.URGENT) if phase == PinPhase.UNAIDED else None


def _breaking_ground(outlook: Outlook) -> Objective | None:
    scene, here = outlook.scene, outlook.here
    if outlook.expedition.dropping:
        return None
    footing = footing_at(scene, here)
    if footing.depth:
        is_cabled = scene.characters["net_state"]["cabled"][:1].any()
        text = "Reel in and climb out: the core burns" if is_cabled else "Falling! Fire the cable at the cliff"
        return Objective(text, firm_ground(scene, here, 0.0), Tone.URGENT, Task.ESCAPE)
    if footing.warning or footing.seconds < _GROUND_WARNING:
        text = f"This ground falls in {math.ceil(footing.seconds)} s: get off it"
        return Objective(text, firm_ground(scene, here, footing.seconds), Tone.URGENT, Task.ESCAPE)
    return None


def _in_the_way(outlook: Outlook) -> Objective | None:
    boss = outlook.scene.boss
    warning = boss_warning(outlook.expedition, boss, outlook.here) if boss else ""
    return Objective(warning, None, Tone.URGENT, Task.ESCAPE) if warning else None


def _meteor(outlook: Outlook) -> Objective | None:
    radius = outlook.rules.meteors.radius
    if any(length(meteor.position - outlook.here) < radius for meteor in outlook.expedition.meteors):
        return Objective("Meteor! Get out of the red ring", None, Tone.URGENT, Task.ESCAPE)
    return None


def _pinned_mate(outlook: Outlook) -> Objective | None:
    if not (mates := pinned_mates(outlook.scene)):
        return None
    name, place = mates[0]
    return Objective(f"{outlook.shoot} the creature off {name}, {outlook.away(place)}", place, Tone.URGENT, Task.RESCUE)


def _rescue(outlook: Outlook, margin: float) -> Objective | None:
    """The nearest downed mate whom a sprint reaches in time, unless the player is banking or boarding."""
    scene, here, rules = outlook.scene, outlook.here, outlook.match.downed
    mates = mates_of(scene, downed=True)
    if not mates or outlook.expedition.extraction is not None:
        return None
    for mate in sorted(mates, key=lambda mate: length(mate.place - here)):
        if length(mate.place - here) <= rules.revive_reach:
            return Objective(f"Stay by {mate.name} to revive them", mate.place, Tone.GOOD, Task.RESCUE)
        sprint = outlook.distance(mate.place) / scene.tuning.movement.run.sprint_speed
        is_in_time = sprint < (1.0 if outlook.left < _RESCUE_SECONDS else max(mate.downed - margin, 1.0))
        if is_in_time and outlook.clearance(mate.place, sprint + rules.revive_seconds) > 0.0:
            return Objective(f"Revive {mate.name}, {outlook.away(mate.place)}", mate.place, Tone.URGENT, Task.RESCUE)
    return None


def _overtaken(outlook: Outlook) -> Objective | None:
    if (behind := -outlook.clearance(outlook.here, 0.0)) <= 0.0:
        return None
    return Objective(f"Run! Safe ground is {math.ceil(behind)} m away", outlook.ship, Tone.URGENT, Task.ESCAPE)


def _boss(outlook: Outlook) -> Objective | None:
    """A crew must beat it. To a rival it is worth less than their life, or a heavy load."""
    expedition, boss = outlook.expedition, outlook.scene.boss
    if boss is None or expedition.extraction is not None or expedition.dropping:
        return None
    if expedition.fuel is None and (expedition.cargo >= least_marked(expedition) or outlook.left < _BOSS_SECONDS):
        return None
    if boss.stance == Stance.ASLEEP and _is_capturing(outlook):
        return None
    text, place = boss_task(expedition, boss, outlook.here, outlook.distance(boss.foot), outlook.shoot)
    return Objective(text, place, task=Task.BOSS) if text else None


def _is_capturing(outlook: Outlook) -> bool:
    here = (zone for zone in outlook.zones if zone.number == outlook.scene.hud.zone)
    return any(zone.progress and zone.claimant == outlook.team != zone.owner for zone in here)
