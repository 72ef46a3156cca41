"""Hands each ping of a human player to the nearest bots of their team, and gives the bots' answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ai.bot import Bot
from ai.nav.search import surface_distance
from ai.pings.errand import Errand
from game.core.vec import vec
from game.sim.limits import TICK
from game.sim.pings.rules import answer_ping, is_gone
from game.sim.pings.state import Ping, PingKind
from game.sim.world import World, is_standing_player

HELPERS = {PingKind.PLACE: 3, PingKind.ENEMY: 3, PingKind.LOOT: 1}
"""The most bots that one ping calls away, so that the rest of a large team plays on."""

_MOST_ASKED = 6
_SILENCE_SECONDS = 1.5  # a bot that has not set off by then has something more urgent to do


@dataclass(slots=True)
class _Call:
    ping: Ping
    unasked: list[int]  # slots, the nearest last
    errands: dict[int, Errand] = field(default_factory=dict)
    coming: set[int] = field(default_factory=set)
    refuser: int | None = None  # the first


class PingDispatcher:
    def __init__(self, world: World, bots: dict[int, Bot]) -> None:
        self._world, self._bots = world, bots
        self._calls: dict[int, _Call] = {}  # by pinger

    def think(self, rivals: Sequence[int]) -> None:
        """Bots do not follow each other's pings."""
        for pinger, ping in self._world.pings.live.items():
            call = self._calls.get(pinger)
            if pinger not in rivals and (call is None or call.ping is not ping):
                if call:
                    call.ping.settled = True  # even one that is no longer shown
                self._calls[pinger] = _Call(ping, self._mates_of(ping, rivals))
        for call in self._calls.values():
            if call.errands or call.unasked:
                self._follow(call)

    def _mates_of(self, ping: Ping, rivals: Sequence[int]) -> list[int]:
        characters = self._world.characters
        mates = [slot for slot in rivals if characters[slot].team == ping.team and is_standing_player(characters[slot])]
        mates.sort(key=lambda slot: surface_distance(vec(characters[slot].position), ping.place))
        return mates[:_MOST_ASKED][::-1]

    def _follow(self, call: _Call) -> None:
        world, ping, now = self._world, call.ping, self._world.tick * TICK
        ping.settled |= ping.target is not None and is_gone(world, ping.target)
        for slot, errand in list(call.errands.items()):
            bot = self._bots.get(slot)
            if errand.taken and slot not in call.coming:
                call.coming.add(slot)
                answer_ping(world, ping, slot, coming=True)
            is_silent = not errand.taken and now > errand.asked + _SILENCE_SECONDS
            if errand.over or is_silent or bot is None or bot.errand is not errand:
                errand.over = True
                del call.errands[slot]
                is_lost = errand.arrived is None and (bot is None or bot.errand is not errand)  # as when it dies
                if errand.taken and (errand.failed or is_lost):
                    answer_ping(world, ping, slot, coming=False)
                if not errand.taken and call.refuser is None:
                    call.refuser = slot
        while call.unasked and len(call.errands.keys() | call.coming) < HELPERS[ping.kind] and not ping.settled:
            self._ask(call, call.unasked.pop(), now)
        if len(call.coming) == HELPERS[ping.kind] or ping.settled:
            call.unasked.clear()
        if not (call.errands or call.coming or ping.settled) and call.refuser is not None:
            answer_ping(world, ping, call.refuser, coming=False)

    def _ask(self, call: _Call, slot: int, now: float) -> None:
        """A bot keeps to an errand that it has taken for someone else."""
        bot = self._bots.get(slot)
        if bot is None:
            return
        if bot.errand and not (bot.errand.over or bot.errand.ping.settled):
            call.refuser = slot if call.refuser is None else call.refuser
        else:
            bot.errand = call.errands[slot] = Errand(call.ping, now + bot.reaction * TICK)
