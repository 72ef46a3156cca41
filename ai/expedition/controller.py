"""The bots' side of the expedition: it marks its hazards, tells rivals what a player would know, and shops for them."""

import math
from collections.abc import Sequence

import numpy as np

from ai.bot import Bot
from ai.bot_manager import BotManager
from ai.expedition import shopping
from ai.expedition.bird_hunting import HUNTING_BIRDS
from ai.expedition.crew import Crews
from ai.expedition.flock_spotting import NO_FLOCK
from ai.expedition.knowledge import Carrier, ExpeditionKnowledge, Find, KnownBoss, KnownCrown, KnownMap
from ai.expedition.pickup_memory import NO_SIGHTING, SHUN_TICKS
from ai.expedition.scouting import Findings, Scout
from ai.nav.hazards import MAX_DECLARED
from ai.think_scheduler import SENSE_TICKS
from game.core.vec import Vec3, vec
from game.sim.boss.sample import Stance
from game.sim.boss.seen import seen_boss
from game.sim.expedition.state import ExpeditionState
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import MAX_SEATS, TICK_RATE, ticks
from game.sim.rules.zone_state import NO_TEAM
from game.sim.world import World, is_living_player

_COLLAPSE_FORESIGHT = ticks(4.0)  # bots avoid ground that will collapse within this time
_REACTION = ticks(0.4)  # to a meteor's warning
_PATIENCE = 2  # decisions in a row at the end of the way to some crystals
_RESCUE_TICKS = TICK_RATE // 2
_MENU_TICKS = 2 * TICK_RATE  # about as long as a player takes to read an offer


class ExpeditionController:
    def __init__(self, world: World, expedition: ExpeditionState, bots: BotManager, useful_upgrades: list[str]) -> None:
        self._world, self._expedition = world, expedition
        self._wishes = [shopping.wish_list(useful_upgrades, slot) for slot in range(MAX_SEATS)]
        checkpoints = [vec(place) for place in expedition.extraction_points.checkpoints["position"]]
        self._map = KnownMap(expedition.timeline, vec(expedition.extraction_points.ship.position), checkpoints)
        self._bots = bots
        self._hazards = bots.shared.navigator.hazards
        self._meteors: set[tuple[int, Vec3]] = set()  # that are declared as hazards
        self._scout = Scout(world, expedition, bots.blackboards, bots.shared.navigator.ground)
        self._shopped: set[int] = set()
        self._crews = Crews(world, expedition)
        self._scout.look([])  # it must not compile when the first rival joins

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

    def brief(self, bots: list[Bot]) -> None:
        """Refresh what the rivals among `bots` know of the expedition, just before they decide."""
        if not (rivals := [bot for bot in bots if bot.slot < MAX_SEATS]):
            return
        for bot in rivals:
            if bot.expedition is None:
                self._scout.forget(bot.slot)
        inventories, wearer = self._expedition.inventories, self._expedition.crown.wearer
        for bot, found in zip(rivals, self._scout.look([bot.slot for bot in rivals]), strict=True):
            flock = None if found.flock == NO_FLOCK else Find(found.prize, vec(found.under_flock))
            if flock and bot.state.startswith(HUNTING_BIRDS):
                self._bots.hunt(bot.slot, found.flock)
            find, crew = self._best_find(bot, found), self._crews.knowledge_of(bot.slot, found.cargo)
            unsaved, crowned = len(inventories[bot.slot].unsaved), wearer == bot.slot
            bot.expedition = ExpeditionKnowledge(
                self._map, found.cargo, unsaved, found.depositing, find, crew, crowned, flock, found.cable_reach
            )

    def _best_find(self, bot: Bot, found: Findings) -> Find | None:
        """The best crystals that the bot has a way to. It shuns any better ones for a while."""
        while found.sighting != NO_SIGHTING:
            find = Find(found.value, vec(found.place))
            fell_short = bot.stalled > _PATIENCE and bot.orders.goal == find.place  # it came as near as it could
            if found.reachable and not fell_short:
                return find
            sighting = self._scout.sightings[bot.slot, found.sighting]
            sighting.reachable = not fell_short and bot.shared.navigator.can_reach(self._map.ship, find.place)
            if sighting.reachable:
                return find
            sighting.shunned_until = self._world.tick + SHUN_TICKS
            (found,) = self._scout.look([bot.slot])
        return None

    def _use_menus(self, slot: int) -> None:
        world, expedition = self._world, self._expedition
        if world.is_over and slot not in self._shopped and not expedition.inventories[slot].offer:
            self._shopped.add(slot)
            shopping.shop(world, expedition, slot, self._wishes[slot])
        else:
            shopping.use_menus(world, expedition, slot, self._wishes[slot])
