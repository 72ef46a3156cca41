"""The expedition game mode: its steps in a round, from the drop from orbit until the planet bursts."""

import numpy as np

from game.core.kernels import Table
from game.core.vec import vec
from game.planet.baked import extraction_points_of
from game.planet.breaking.breaks import BREAK_TICKS, is_quake, plates_under
from game.planet.planet import Site
from game.planet.sizes import size_for
from game.sim.boss.damage import apply_hits
from game.sim.boss.fight import add_boss, drop_claim, remove_boss, step_boss
from game.sim.elites.burst import scatter_crystals
from game.sim.events import Event, EventKind, announce, holds_any, kinds_of, logged
from game.sim.expedition import cargo, collapse, cover, crystals, hazards, ranks, upgrades
from game.sim.expedition.inventory import Inventory, Savings
from game.sim.expedition.state import ExpeditionState, RoundStats
from game.sim.expedition.timeline import RoundPhase, Timeline
from game.sim.limits import FLOCK_SIZE, TICK, TICK_RATE, ticks
from game.sim.net_state import is_npc
from game.sim.prizes import bounty, crown, harvest
from game.sim.prizes.state import Reason
from game.sim.rules.spawning import drop_from_orbit
from game.sim.world import Mode, World
from game.tuning.expedition import Rules

_PAYING = kinds_of(EventKind.KILL, EventKind.BIRD_KILL, EventKind.SPILL, EventKind.PAY)
_RULE_TICKS = 6
_SAFE_GROUND_TICKS = 10 * TICK_RATE  # the collapse must not reach a spawn sooner
_LEAST_SEATS = 4  # a lone player still finds crystals


class ExpeditionMode(Mode):
    def begin(self, world: World, rules: Rules) -> None:
        assert world.end_tick is not None
        planet, timeline = world.planet, Timeline(world.tick, world.end_tick, rules.expedition, world.planet.radius)
        seats = max(planet.spec.seats, _LEAST_SEATS)
        points, spawn_plates = extraction_points_of(planet), plates_under(planet, planet.spawns["position"])
        expedition = ExpeditionState(rules, timeline, points, seats, spawn_plates)
        collapse.schedule_breaks(planet, timeline, points.ship.position)
        self._quaking = planet.collision.present[0].quaking
        timeline.set_quaking(self._quaking)
        cover.give_health(world, rules.expedition.cover)
        world.expedition = self._state = expedition
        self._boss = add_boss(world, expedition) if rules.is_last_planet and rules.boss.appears else None
        self._has_loose_squares = bool(planet.pieces["loose"].any())
        hazards.choose_zones(world, expedition, _live_zones(world), moved=False)
        crystals.grow(world, expedition, rules.expedition.crystals.regrow_seconds)

    def join(self, world: World, slot: int, savings: Savings, stats: RoundStats) -> None:
        """Give a new character what its player has saved, and lift it into orbit above its spawn.

        A player who comes back stays where they left, with the offers and the unsaved upgrades that they had.
        """
        expedition, kept = self._state, stats.inventory
        expedition.round_stats[slot] = stats
        if stats.boarded:
            expedition.crew.append(slot)
        if not stats.number:
            expedition.arrivals += 1
            stats.number, stats.arrived = expedition.arrivals, world.tick
        self._recount(world)
        stats.missed_ticks += max(world.tick - max(stats.left_at, expedition.timeline.begins(RoundPhase.COLLAPSE)), 0)
        upgrades.fit_to_planet(world, expedition, slot, kept if kept and not world.is_over else Inventory.of(savings))
        character, height = world.characters[slot], expedition.rules.expedition.drop_height
        if height and kept is None:
            drop_from_orbit(world, slot, height)
            fall_seconds = height * world.tuning.match.drop.drag / world.tuning.movement.air.gravity
            character.vitals.protection += ticks(fall_seconds)

    def leave(self, world: World, slot: int) -> None:
        """A player who leaves loses all their cargo and the crown. To leave while downed is to be killed."""
        expedition, character = self._state, world.characters[slot]
        if character.downed and not world.is_over and character.bleeding.attacker in expedition.round_stats:
            bounty.pay_for_kill(world, expedition, int(character.bleeding.attacker), slot)
        crown.drop_crown(world, expedition, slot)
        if expedition.wanted == slot:
            expedition.wanted = None
        cargo.abandon(world, expedition, slot)
        stats = expedition.round_stats.pop(slot)
        if stats.boarded:
            expedition.crew.remove(slot)
        stats.inventory, stats.left_at = expedition.inventories.pop(slot), world.tick
        self._recount(world)
        if self._boss:
            drop_claim(self._boss, slot)

    def _recount(self, world: World) -> None:
        if self._state.quota:
            self._state.quota.recount(len(self._state.round_stats), world.tick)

    def take_hits(self, world: World) -> None:
        if self._boss and not world.is_over:
            apply_hits(world, self._state, self._boss)

    def before_damage(self, world: World) -> None:
        """Run the boss, quakes, meteors and the collapse."""
        tick, expedition, timeline = world.tick, self._state, self._state.timeline
        if self._boss:
            step_boss(world, expedition, self._boss)
        since_quake = tick - timeline.begins(RoundPhase.TREMORS)
        if since_quake == 0:
            hazards.choose_zones(world, expedition, _live_zones(world), moved=True)
        if since_quake >= 0 and is_quake(self._quaking, tick):
            announce(world.events, EventKind.QUAKE, vec(expedition.extraction_points.ship.position))
        if since_quake >= 0 and tick % TICK_RATE == 1:
            hazards.hurl_meteors(world, expedition, world.living_players(), 1.0)
        if tick % hazards.COLLAPSE_TICKS == 3:
            hazards.spread_collapse(world, expedition)
            hazards.burn_the_fallen(world, expedition)
        if world.planet.collision.present[0].ruined:
            cover.crack_ruined(world, expedition.rules.expedition.cover)
        if self._has_loose_squares and tick % _RULE_TICKS == 4:
            ranks.tread(world, expedition.rules.expedition.loose_squares)
        if expedition.meteors:
            hazards.land_meteors(world, expedition)

    def after_damage(self, world: World) -> None:
        """Award, gather and bank cargo and upgrades."""
        tick, expedition = world.tick, self._state
        if holds_any(world.events, _PAYING):
            events = logged(world.events)
            for index, kind in enumerate(events["kind"].tolist()):
                if _PAYING >> kind & 1:
                    _pay(world, expedition, events[index])
        if tick == expedition.timeline.begins(RoundPhase.ESCAPE):
            world.characters["extraction"][:] = 0.0
            crystals.grow_rich(world, expedition)
        harvest.grow_in_zones(world, expedition)
        if tick % _RULE_TICKS == 2:
            players = world.living_players()
            gatherers = extractors = players
            if np.count_nonzero(world.silent):  # such a body begins nothing, but finishes banking or boarding
                silent = world.silent[players]
                gatherers = players[~silent]
                extractors = players[~silent | (world.characters["extraction"][players] > 0.0)]
            cargo.gather(world, expedition, gatherers)
            boardings = expedition.boardings
            crown.step_crown(world, expedition, gatherers, _RULE_TICKS)
            cargo.step_extraction(world, expedition, extractors, _RULE_TICKS * TICK)
            if expedition.boardings > boardings:
                for slot in extractors[world.characters["aboard"][extractors]].tolist():
                    upgrades.fit_to_planet(world, expedition, slot, expedition.inventories[slot])
        elif tick % TICK_RATE == 5:
            crystals.decay(world, expedition)
            crystals.grow(world, expedition, 1.0)
            bounty.name_the_leader(world, expedition)
        elif tick % BREAK_TICKS == 0 and tick in world.planet.collision.states["goes"]:
            crystals.decay(world, expedition)

    def spawn_sites(self, world: World) -> Table[Site]:
        """Those that the collapse will not soon reach, or else the one that it reaches last."""
        sites = world.planet.spawns
        lasting = self._state.lasting_spawns(world.planet, world.tick + _SAFE_GROUND_TICKS)
        nearness = sites["position"] @ self._state.last_refuge
        return sites[lasting] if lasting.any() else sites[np.argsort(-nearness)[:1]]

    def finish(self, world: World) -> None:
        """The planet bursts, and whatever is not saved goes down with it."""
        remove_boss(world)
        expedition = self._state
        for slot, stats in expedition.round_stats.items():
            character, inventory = world.characters[slot], expedition.inventories[slot]
            stats.lost, stats.upgrades_lost = int(character.cargo), len(inventory.unsaved)
            expedition.ledger.destroyed += stats.lost
            character.cargo, character.extraction = 0, 0.0
            # Those aboard have saved everything, and may still pick from an offer.
            kept = inventory if character.aboard else Inventory.of(inventory.savings)
            upgrades.fit_to_planet(world, expedition, slot, kept)


def _pay(world: World, expedition: ExpeditionState, event: Event) -> None:
    actor, target, place = int(event.actor), int(event.target), vec(event.position)
    if event.kind == EventKind.KILL and target in expedition.round_stats:
        cargo.fall(world, expedition, target)
    elif event.kind == EventKind.SPILL and event.suit:
        scatter_crystals(world, expedition, place)
    if actor not in expedition.round_stats:
        return
    if event.kind == EventKind.PAY:
        if event.part == Reason.CAPTURE:  # and not a quick recapture, or friends could trade a zone for upgrades
            upgrades.offer(world, expedition, actor)
    elif event.kind == EventKind.BIRD_KILL:
        cannon = world.tuning.birds.cannon
        points = cannon.points_for(event.chain) + cannon.bonus_for(target % FLOCK_SIZE)
        cargo.award(world, expedition, actor, points, place)
    elif actor != target:
        upgrades.reward_kill(world.characters[actor], world.tuning)
        if event.kind == EventKind.KILL and target in expedition.round_stats:
            bounty.pay_for_kill(world, expedition, actor, target)
        elif is_npc(archetype := world.characters[target].archetype):
            species, suit = world.tuning.species.rows[archetype], world.characters[target].elite.suit
            cargo.award(world, expedition, actor, world.tuning.elites.bounty(species, suit), place)


def _live_zones(world: World) -> int:
    return size_for(world.planet.spec.seats).live_zones
