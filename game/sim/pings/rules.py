"""Making, following and ending pings, for human players and bots alike.

A ping holds nothing but what its pinger claims, and what the pinger has a line of sight to. So its team learns nothing
of a withheld enemy that the pinger could not have told them, and a modified client cannot probe with it.
"""

from game.core.arrays import lengths
from game.core.vec import Vec3, length, unit, vec
from game.planet.traces import ray
from game.sim.limits import MAX_SEATS, TICK, ticks
from game.sim.net_state import Archetype, MoveMode
from game.sim.pings.state import MAX_ANSWERS, PING_NUMBERS, Ping, PingKind, Target
from game.sim.world import World, is_living_player
from game.tuning.match import PingRules
from netcode.transport.rate_limit import TokenBucket

PING_REACH = 150.0  # of a line of sight

_REVIEW_TICKS = 12
_HIGHEST = 120.0  # above the ground, where nothing is
_STRAYED = 8.0  # the most that an enemy can have moved since the pinger's screen showed it
_PILE = 3.0  # crystals so near to a ping are its loot
_MOVED = 0.25
_JITTER = 0.5  # of a ping: the server's extra allowance, so that it refuses none that an honest client allows


def new_ration(rules: PingRules, slack: float = 0.0) -> TokenBucket:
    return TokenBucket(1.0 / rules.refill_seconds, rules.burst + slack)


def seconds_of(kind: PingKind, rules: PingRules) -> float:
    return rules.enemy_seconds if kind == PingKind.ENEMY else rules.seconds


def place_ping(
    world: World, slot: int, kind: PingKind, place: Vec3, target: int | None = None, number: int | None = None
) -> Ping | None:
    """It replaces the player's last. Returns None if it is refused.

    An enemy that the pinger cannot see is not followed, and loot that they can see is not there becomes a place.
    """
    me, pings, rules = world.characters[slot], world.pings, world.tuning.match.pings
    is_on_planet = world.planet.radius / 2 < length(place) < world.planet.radius + _HIGHEST
    if world.is_over or not is_living_player(me) or not is_on_planet:
        return None
    if slot not in pings.rations:
        pings.rations[slot] = new_ration(rules, _JITTER)
    if not pings.rations[slot].spend(world.tick * TICK):
        return None
    if number is None:
        number = (pings.live[slot].number + 1) % PING_NUMBERS if slot in pings.live else 0
    withdraw_ping(world, slot)
    if kind == PingKind.LOOT and _is_seen_bare(world, slot, place):
        kind = PingKind.PLACE
    ping = Ping(slot, me.team, number, kind, place, world.tick + ticks(seconds_of(kind, rules)))
    if kind == PingKind.ENEMY and target is not None:
        enemy = world.characters[target]
        is_enemy = enemy.archetype != Archetype.ABSENT and enemy.mode != MoveMode.DEAD and enemy.team != me.team
        if is_enemy and length(vec(enemy.position) - place) < _STRAYED and _sees_character(world, slot, target):
            ping.target = Target(target, enemy.generation, enemy.archetype, enemy.elite.suit)
            ping.place, ping.in_sight = vec(enemy.position), True
    pings.live[slot] = pings.changed[slot] = ping
    return ping


def withdraw_ping(world: World, slot: int) -> None:
    if ping := world.pings.live.pop(slot, None):
        ping.settled, ping.ends, world.pings.changed[slot] = True, world.tick, ping


def answer_ping(world: World, ping: Ping, slot: int, coming: bool) -> None:
    if world.pings.live.get(ping.pinger) is ping and (slot in ping.answers or len(ping.answers) < MAX_ANSWERS):
        ping.answers[slot], world.pings.changed[ping.pinger] = coming, ping


def review_pings(world: World) -> None:
    """Follow enemies, and end the pings that are over. Pingers take turns, so that a crowd makes no tick long."""
    for slot in range(world.tick % _REVIEW_TICKS, MAX_SEATS, _REVIEW_TICKS):
        if (ping := world.pings.live.get(slot)) is None:
            continue
        if world.tick >= ping.ends:
            del world.pings.live[slot]  # clients know when it ends
        elif ping.target:
            _follow(world, ping, ping.target)
        elif ping.kind == PingKind.LOOT:
            lookouts = [slot, *(bot for bot, coming in ping.answers.items() if coming)]
            if any(_is_seen_bare(world, lookout, ping.place) for lookout in lookouts):
                withdraw_ping(world, slot)


def is_gone(world: World, target: Target) -> bool:
    """Every death and boarding is announced to all, so this gives nothing away."""
    enemy = world.characters[target.slot]
    return enemy.generation != target.generation or enemy.archetype == Archetype.ABSENT or enemy.mode == MoveMode.DEAD


def _follow(world: World, ping: Ping, target: Target) -> None:
    if is_gone(world, target):
        withdraw_ping(world, ping.pinger)
        return
    in_sight = _sees_character(world, ping.pinger, target.slot)
    place = vec(world.characters[target.slot].position) if in_sight else ping.place
    if in_sight != ping.in_sight or length(place - ping.place) > _MOVED:
        ping.place, ping.in_sight, world.pings.changed[ping.pinger] = place, in_sight, ping


def _sees(world: World, slot: int, point: Vec3) -> bool:
    """From the top of the head, near which the camera turns."""
    me, expedition = world.characters[slot], world.expedition
    feet = vec(me.position)
    eye, sight = feet + unit(feet) * me.height, expedition.rules.expedition.sight if expedition else PING_REACH
    is_near = is_living_player(me) and length(point - eye) <= min(sight, PING_REACH)
    return is_near and not ray(world.planet.collision, eye, point).hit


def _sees_character(world: World, slot: int, other: int) -> bool:
    feet, height = vec(world.characters[other].position), world.characters[other].height
    return any(_sees(world, slot, feet + unit(feet) * (height * share)) for share in (0.95, 0.5))


def _is_seen_bare(world: World, slot: int, place: Vec3) -> bool:
    """Whether that player can see that no crystals lie there."""
    if world.expedition is None:
        return True
    pickups = world.expedition.pickups[: world.expedition.rows_used]
    lying = (lengths(pickups["position"] - place) < _PILE) & (pickups["value"] > 0)
    return not lying.any() and _sees(world, slot, place + unit(place) * 0.5)
