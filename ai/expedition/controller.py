"""The bots' side of the expedition: it marks its hazards, tells rivals what a player would know, and shops for them."""

import math
from collections.abc import Sequence

import numpy as np

from ai.bot import Bot
from ai.bot_manager import BotManager
from ai.expedition import shopping
from ai.expedition.bird_hunting import HUNTING_BIRDS
from ai.expedition.crew import Crews
from ai.expedition.flock_spotting import NO_FLOCK, spot_flock
from ai.expedition.knowledge import Carrier, ExpeditionKnowledge, Find, KnownBoss, KnownCrown, KnownMap
from ai.expedition.pickup_memory import NO_SIGHTING, SHUN_TICKS, Sighting, prospect
from ai.nav.hazards import MAX_DECLARED
from ai.think_scheduler import SENSE_TICKS
from game.core.kernels import Table, new_table
from game.core.vec import Vec3, vec
from game.sim.boss.sample import Stance
from game.sim.boss.seen import seen_boss
from game.sim.character.state import Character
from game.sim.expedition.pickups import MAX_PICKUPS
from game.sim.expedition.state import ExpeditionState
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import MAX_SEATS, TICK_RATE, ticks
from game.sim.rules.zone_state import NO_TEAM
from game.sim.world import World, is_living_player

_CRYSTAL_FORESIGHT = ticks(15.0)  # crystals on ground that collapses sooner are ignored
_COLLAPSE_FORESIGHT = ticks(4.0)  # bots avoid ground that will collapse within this time
_REACTION = ticks(0.4)  # to a meteor's warning
_PATIENCE = 2  # decisions in a row at the end of the way to some crystals
_RESCUE_TICKS = TICK_RATE // 2
_MENU_TICKS = 2 * TICK_RATE  # about as long as a player takes to read an offer


def _fell_short(bot: Bot, find: Find) -> bool:
    """Whether the bot has come as near to the crystals as it could, and they still lie there."""
    return bot.orders.goal == find.place and bot.stalled > _PATIENCE


class ExpeditionController:
    def __init__(self, world: World, expedition: ExpeditionState, bots: BotManager, useful_upgrades: list[str]) -> None:
        self._world, self._expedition = world, expedition
        self._wishes = [shopping.wish_list(useful_upgrades, slot) for slot in range(MAX_SEATS)]
        checkpoints = [vec(place) for place in expedition.extraction_points.checkpoints["position"]]
        self._map = KnownMap(expedition.timeline, vec(expedition.extraction_points.ship.position), checkpoints)
        self._bots = bots
        self._hazards = bots.shared.navigator.hazards
        self._meteors: set[tuple[int, Vec3]] = set()  # that are declared as hazards
        self._sightings: dict[int, Table[Sighting]] = {}  # they outlive a death, so a rival goes back for its cargo
        self._shopped: set[int] = set()
        self._crews = Crews(world, expedition)
        self._sight_ranges = bots.blackboards["skill"]["sight_range"]

    def think(self, rivals: Sequence[int]) -> None:
        tick = self._world.tick
        if tick % SENSE_TICKS == 0:
            self._declare_hazards(tick)
        if self._expedition.boss:
            self._watch_boss(tick, self._expedition.boss.hatches)
        if tick % TICK_RATE == 0:
            self._map.marked, self._map.crown = self._marked(), self._crown()
            self._map.quarries = self._expedition.crown.wearer, self._expedition.wanted
            self._crews.review(rivals)
        if tick % _RESCUE_TICKS == 0:
            self._crews.assign_rescues(rivals)
        for slot in range(-tick % _MENU_TICKS, MAX_SEATS, _MENU_TICKS):
            if slot in rivals:
                self._use_menus(slot)

    def _declare_hazards(self, tick: int) -> None:
        """Every bot, NPCs too, then keeps out of the collapse and of meteors."""
        expedition, timeline = self._expedition, self._expedition.timeline
        if tick + _COLLAPSE_FORESIGHT > timeline.begins(RoundPhase.COLLAPSE):
            collapsed = (math.pi - timeline.safe_angle(tick + _COLLAPSE_FORESIGHT)) * timeline.radius
            self._hazards.cap("collapse", expedition.last_refuge * -timeline.radius, collapsed)

        tuning = expedition.rules.expedition.meteors
        latest = tick + ticks(tuning.warning_seconds) - _REACTION
        noticed = [(lands, place) for lands, place in expedition.meteors[: MAX_DECLARED // 2] if lands <= latest]
        for meteor in self._meteors.difference(noticed):
            self._hazards.lift(meteor)
        for meteor in noticed:
            self._hazards.sphere(meteor, meteor[1], tuning.radius)
        self._meteors = set(noticed)

    def _watch_boss(self, tick: int, hatches: int) -> None:
        known, rules = self._map.boss, self._expedition.rules.boss
        if known and (tick < hatches or known.seen.stance == Stance.POTTED):
            return
        self._bots.pose_boss()
        if tick % SENSE_TICKS == 0 and self._bots.boss.stance != Stance.ABSENT:
            seen = seen_boss(self._bots.boss, rules)
            warned = known.warned if known and known.seen.is_attacking else tick
            self._map.boss = KnownBoss(seen, rules, hatches, warned)

    def _marked(self) -> list[Carrier]:
        characters, rules, wanted = self._world.characters, self._expedition.rules.expedition, self._expedition.wanted
        bounties = dict.fromkeys(
            np.flatnonzero(characters["cargo"][:MAX_SEATS] >= rules.banking.marked_from).tolist(), 0
        )
        if wanted is not None:
            bounties[wanted] = rules.bounty.kill + rules.bounty.leader
        marked = ((characters[slot], bounty) for slot, bounty in bounties.items())
        return [
            Carrier(one.team, one.cargo + 2 * bounty, vec(one.position))
            for one, bounty in marked
            if is_living_player(one)
        ]

    def _crown(self) -> KnownCrown | None:
        crown, worth = self._expedition.crown, self._expedition.rules.expedition.crown.worth
        if crown.wearer is not None:
            carrier = self._world.characters[crown.wearer]
            return KnownCrown(worth, vec(carrier.position), carrier.team)
        return KnownCrown(worth, Vec3(*crown.place), NO_TEAM) if crown.is_loose else None

    def brief(self, bot: Bot) -> None:
        """Refresh a rival's knowledge of the expedition, just before it decides."""
        if bot.slot >= MAX_SEATS:
            return
        me, inventory = self._world.characters[bot.slot], self._expedition.inventories[bot.slot]
        if bot.expedition is None:
            self._sightings[bot.slot] = new_table(Sighting, MAX_PICKUPS)
        find, crew = self._best_find(bot, me), self._crews.knowledge_of(bot.slot, me.cargo)
        bot.expedition = ExpeditionKnowledge(
            self._map, me.cargo, len(inventory.unsaved), me.extraction > 0.0, find, crew
        )
        bot.expedition.crowned = self._expedition.crown.wearer == bot.slot
        bot.expedition.flock, bot.expedition.cable_reach = self._watch_flocks(bot, me), me.perks.cable_reach

    def _watch_flocks(self, bot: Bot, me: Character) -> Find | None:
        world, ground, noticed = self._world, bot.shared.navigator.ground, self._world.tick - bot.reaction
        reach = self._sight_ranges[bot.slot]
        flock, prize, place = spot_flock(world.flocks, me, reach, ground, noticed, world.packed_tuning)
        if flock == NO_FLOCK:
            return None
        if bot.state.startswith(HUNTING_BIRDS):
            self._bots.hunt(bot.slot, flock)
        return Find(prize, place)

    def _best_find(self, bot: Bot, me: Character) -> Find | None:
        """Look around, and choose among the sightings. From orbit a rival sees as much further as it is higher."""
        world, expedition, used = self._world, self._expedition, self._expedition.rows_used
        sightings, pickups = self._sightings[bot.slot][:used], expedition.pickups[:used]
        reach = self._sight_ranges[bot.slot] + (expedition.rules.expedition.drop_height if me.flight.dropping else 0.0)
        safe_angle = expedition.timeline.safe_angle(world.tick + _CRYSTAL_FORESIGHT)
        refuge, ground, tuning = expedition.last_refuge, bot.shared.navigator.ground, world.packed_tuning
        tick, noticed = world.tick, world.tick - bot.reaction
        while (
            row := prospect(sightings, pickups, me, reach, tick, refuge, safe_angle, ground, noticed, tuning)
        ) != NO_SIGHTING:
            sighting = sightings[row]
            find = Find(sighting.value, vec(sighting.position))
            if not _fell_short(bot, find) and (
                sighting.reachable or bot.shared.navigator.can_reach(self._map.ship, find.place)
            ):
                sighting.reachable = True
                return find
            sighting.reachable, sighting.shunned_until = False, tick + SHUN_TICKS
        return None

    def _use_menus(self, slot: int) -> None:
        world, expedition = self._world, self._expedition
        if world.is_over and slot not in self._shopped and not expedition.inventories[slot].offer:
            self._shopped.add(slot)
            shopping.shop(world, expedition, slot, self._wishes[slot])
        else:
            shopping.use_menus(world, expedition, slot, self._wishes[slot])
