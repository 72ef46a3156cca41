"""The entry points of the boss's simulation: put it to sleep in its nest, and step it."""

import math
from collections import deque

from game.core.kernels import words_of
from game.core.quat import oriented
from game.core.vec import ZERO, tangent, turned, unit, vec
from game.sim.boss import contact, damage
from game.sim.boss.ground import Ground
from game.sim.boss.sample import EIGHT, Stance
from game.sim.boss.sampling import sample_of
from game.sim.boss.stances import ASLEEP_TILT, advance
from game.sim.boss.state import Boss, Moment
from game.sim.boss.status import BossStatus
from game.sim.events import EventKind, announce
from game.sim.expedition import cargo, crystals
from game.sim.expedition.cover import earliest_break
from game.sim.expedition.state import ExpeditionState
from game.sim.limits import BOSS, NOBODY
from game.sim.world import World
from netcode.replication.entities import RING

_ASLEEP_TICKS = 6  # between two looks at who has walked into it
_SPILL_REACH = 30.0  # from the pocket


def add_boss(world: World, expedition: ExpeditionState) -> Boss:
    rules, timeline, foresight = expedition.rules.boss, expedition.timeline, world.tuning.birds.samples.foresight_ticks
    ground = Ground(world.planet, expedition.extraction_points, rules.radius)
    nest = ground.nest(rules.nest_distance)
    centre, heading = nest + unit(nest) * rules.radius, tangent(ground.ship - nest, unit(nest))
    expedition.boss = BossStatus(nest, centre, timeline.boss_hatches(rules))
    rotation = oriented(turned(unit(nest), heading, ASLEEP_TILT), heading)
    trail = deque([Moment(Stance.ASLEEP, centre, ZERO)] * (foresight + 1), foresight + 1)
    boss = Boss(rules, expedition.boss, ground, trail, centre, heading, rotation, world.tick + foresight)
    ground.clear(nest, rules.clearing, earliest_break(world, expedition.rules.expedition.cover))
    words_of(world.combat.boss)[:] = sample_of(boss)  # so that it costs nothing until it hatches
    return boss


def step_boss(world: World, expedition: ExpeditionState, boss: Boss) -> None:
    """Runs after the bullets have flown, and before damage is applied."""
    boss.tick = world.tick + len(boss.trail) - 1
    damage.apply_hits(world, expedition, boss)
    if boss.tick < boss.status.hatches:
        if world.tick % _ASLEEP_TICKS == 0:
            contact.touch(world, expedition, boss)
        return
    if boss.stance == Stance.POTTED and boss.tick > boss.since + RING:
        return
    damage.meet_felled_birds(world, boss)
    advance(world, expedition, boss)
    words_of(world.combat.boss)[world.tick % RING] = sample_of(boss)

    was = boss.trail[0].stance
    boss.trail.append(Moment(boss.stance, boss.centre, boss.velocity))
    now = boss.trail[0]
    boss.status.place = now.centre
    if was == Stance.LEAPING != now.stance:
        contact.slam(world, expedition, boss)
    elif was != Stance.FALLING == now.stance:
        _pot(world, expedition, boss)
    contact.touch(world, expedition, boss)


def drop_claim(boss: Boss, slot: int) -> None:
    """For a player who leaves, or the slot's next owner would win the prize."""
    if boss.claimant == slot:
        boss.claimant = NOBODY


def remove_boss(world: World) -> None:
    words_of(world.combat.boss)[:] = 0


def _pot(world: World, expedition: ExpeditionState, boss: Boss) -> None:
    """The prize goes to whoever struck it last, and crystals spill nearby for anyone to take."""
    prize, place = boss.rules.prize, boss.trail[0].centre
    victor = boss.claimant
    boss.status.potted, boss.status.victor = world.tick, None if victor == NOBODY else victor
    paid = 0 if victor == NOBODY else prize.pot
    announce(world.events, EventKind.BOSS_KILL, place, actor=victor, target=BOSS, part=EIGHT, cargo=paid)
    if paid:
        cargo.award(world, expedition, victor, paid, vec(world.characters["position"][victor]))
    spawns = world.planet.spawns["position"][expedition.lasting_spawns(world.planet, world.tick + RING)].tolist()
    nearest = sorted(spawns, key=lambda site: math.dist(site, place))[:2]
    sites = [vec(site) for site in nearest if math.dist(site, place) < _SPILL_REACH] or [boss.ground.ship]
    for index, site in enumerate(sites):
        crystals.leave_rich(world, expedition, site, (prize.crystals + index) // len(sites))
