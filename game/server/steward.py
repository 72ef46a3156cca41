"""The server's side of the expedition on one planet: orders in; pickups, statements and the interlude out."""

import numpy as np

from game.core.hashing import combine
from game.planet.biome import biome_names
from game.planet.planet import Recipe
from game.protocol.expedition import Buy, Choose, Done, Equip, Interlude, Lying, Order, Pickups, Result, Statement, Vote
from game.protocol.messages import encode
from game.server.interlude import Intermission
from game.server.saves import Saves
from game.server.seats import Seat
from game.sim.expedition import course, upgrades
from game.sim.expedition.pickups import Loot
from game.sim.limits import ticks
from game.sim.world import World
from game.tuning.expedition import Rules

_STATEMENT_TICKS = 3


class Steward:
    def __init__(self, world: World, rules: Rules, saves: Saves, last_planet: bool) -> None:
        self.intermission: Intermission | None = None
        self._world, self._saves, self._last_planet = world, saves, last_planet
        self._excursion = course.begin_excursion(world, rules)
        self._seats: dict[int, Seat] = {}
        self._statements: dict[int, Statement] = {}  # as each person has theirs
        self._interlude: Interlude | None = None  # likewise

    def enter(self, seat: Seat) -> None:
        self._seats[seat.slot] = seat
        if seat.connection:
            seat.savings = self._saves.savings(seat.connection.peer_key)
            seat.connection.send_message(self._pickups(np.flatnonzero(self._excursion.pickups["value"]).tolist()))
            self._interlude = None
        course.arrive(self._world, self._excursion, seat.slot, seat.savings)

    def leave(self, seat: Seat) -> None:
        self._save(seat)
        course.depart(self._world, self._excursion, seat.slot)
        del self._seats[seat.slot]
        self._statements.pop(seat.slot, None)
        if self.intermission:
            self.intermission.forget(seat.slot)

    def obey(self, slot: int, order: Order) -> None:
        """An order that makes no sense now is ignored: it may well have been sent when it did."""
        match order:
            case Choose(key):
                upgrades.choose(self._world, self._excursion, slot, key)
            case Buy(key, tier):
                upgrades.buy(self._world, self._excursion, slot, key, tier)
            case Equip(keys):
                upgrades.equip(self._world, self._excursion, slot, keys)
            case Vote(choice) if self.intermission:
                self.intermission.votes[slot] = choice
            case Done(done) if self.intermission:
                (self.intermission.done.add if done else self.intermission.done.discard)(slot)

    def publish(self, people: set[int]) -> None:
        """`people` are the slots of everyone who is connected."""
        world, excursion = self._world, self._excursion
        if excursion.changed_pickups:
            self._tell_all(self._pickups(sorted(excursion.changed_pickups)))
            excursion.changed_pickups.clear()
        if world.tick % _STATEMENT_TICKS == 0:
            for seat in self._seats.values():
                self._save(seat)
                self._send_statement(seat)
        rules = excursion.rules.expedition
        if self.intermission is None and world.tick >= excursion.timeline.end + ticks(rules.burst_seconds):
            end_tick = world.tick + ticks(rules.shop_seconds)
            self.intermission = Intermission(self._results(), self._last_planet, self._choices(), end_tick)
        if self.intermission and (interlude := self.intermission.message(people)) != self._interlude:
            self._interlude = interlude
            self._tell_all(encode(interlude))

    def _save(self, seat: Seat) -> None:
        savings = self._excursion.purses[seat.slot].savings
        if savings != seat.savings:
            seat.savings = savings
            if seat.connection:
                self._saves.store(seat.connection.peer_key, seat.name, savings)

    def _send_statement(self, seat: Seat) -> None:
        if seat.connection:
            statement = Statement(self._excursion.purses[seat.slot], *self._saves.safety(seat.connection.peer_key))
            if statement != self._statements.get(seat.slot):
                self._statements[seat.slot] = statement
                seat.connection.send_message(encode(statement))

    def _tell_all(self, message: bytes) -> None:
        for seat in self._seats.values():
            if seat.connection:
                seat.connection.send_message(message)

    def _pickups(self, rows: list[int]) -> bytes:
        pickups = self._excursion.pickups[np.array(rows, np.int64)]
        columns = (pickups[name].tolist() for name in ("value", "kind", "expires", "position"))
        return encode(
            Pickups([
                Lying(row, value, Loot(kind), expires, tuple(position))
                for row, value, kind, expires, position in zip(rows, *columns, strict=True)
            ])
        )  # fmt: skip

    def _results(self) -> list[Result]:
        results = []
        for slot, fate in self._excursion.fates.items():
            tally = self._world.tallies[slot]
            total = self._seats[slot].expedition_score + tally.score
            results.append(Result(slot, fate.boarded, tally.score, total, tally.banked, fate.lost, fate.upgrades_lost))
        return results

    def _choices(self) -> tuple[Recipe, Recipe]:
        """Two planets that differ from this one and from each other, as far as there are biomes for that."""
        recipe = self._world.planet.recipe
        biomes = [name for name in biome_names() if name != recipe.biome] or [recipe.biome]
        first = combine(recipe.seed, 0) % len(biomes)
        return (
            Recipe(combine(recipe.seed, 1), recipe.seats, biomes[first]),
            Recipe(combine(recipe.seed, 2), recipe.seats, biomes[(first + 1) % len(biomes)]),
        )
