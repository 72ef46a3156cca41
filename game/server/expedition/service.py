"""The expedition on the server: it applies menu actions, saves, and replicates inventories, results and the vote."""

from dataclasses import dataclass

from game.protocol import expedition as menu
from game.protocol.expedition import Ending, Fuel, InventoryUpdate, MenuAction, SaveStatus
from game.protocol.messages import encode
from game.protocol.party import ChatMessage
from game.protocol.prizes import Prizes
from game.protocol.travel import Intermission, Manifest
from game.server.expedition.deeds import DeedCounter
from game.server.expedition.saves import Saves
from game.server.expedition.tally import Tally
from game.server.players.seats import Seat, Seats
from game.server.replication.spectator_feed import Outlet
from game.server.rotation import Rotation
from game.sim.expedition import upgrades
from game.sim.expedition.fate import fate_of
from game.sim.expedition.inventory import Inventory
from game.sim.expedition.state import ExpeditionState
from game.sim.expedition.timeline import RoundPhase
from game.sim.world import World

NO_BONUS = "You have missed too much of the collapse to earn the ship's bonus. It still banks your cargo."

_INVENTORY_TICKS = 3
_FUEL_TICKS = 12
_TRAVEL_TICKS = 3
_VOTE_TICKS = 12  # it goes to everyone, and anyone can change it


@dataclass(slots=True)
class _Subscriber:
    """A client that is sent an inventory: its own, or that of the player whom it follows as a spectator."""

    slot: int | None
    own: bool
    update: InventoryUpdate | None = None  # the last one sent


def fuel_of(expedition: ExpeditionState) -> Fuel | None:
    quota = expedition.quota
    return Fuel(expedition.ledger.banked, quota.needed, expedition.is_barred) if quota else None


class ExpeditionServer:
    def __init__(self, world: World, expedition: ExpeditionState, saves: Saves, rotation: Rotation) -> None:
        self._world, self._expedition, self._saves, self._rotation = world, expedition, saves, rotation
        self._seats: dict[int, Seat] = {}
        self._deeds = DeedCounter(world, self._seats)
        self._subscribers: dict[Outlet, _Subscriber] = {}
        self._manifest = Manifest([], expedition.timeline.end)  # as the clients have it
        self._star_map = b""  # empty until the intermission opens
        self._intermission: Intermission | None = None  # the last one sent
        self._results: bytes | None = None  # as last sent; None once someone has come or gone
        self._fuel: Fuel | None = None  # as last sent
        self._prizes = Prizes()  # as last sent
        self._ending: Ending | None = None  # once it has been sent
        self._inventories: dict[int, Inventory] = {}  # as of the last check for changes
        self._dirty = False  # an update may be due though no inventory has changed

    def enter(self, seat: Seat) -> None:
        self._seats[seat.slot] = seat
        self._results = None
        if seat.connection:
            self.open(seat.connection, seat.slot)
            can_board = not (self._world.is_over or self._expedition.round_stats[seat.slot].boarded)
            if can_board and not self._expedition.earns_bonus(seat.slot):
                seat.connection.send_message(encode(ChatMessage("", None, NO_BONUS)))

    def leave(self, seat: Seat) -> None:
        self._save(seat)
        del self._seats[seat.slot]
        self._results = None
        if seat.connection:
            self.close(seat.connection)
        self._rotation.forget(seat.slot)

    def open(self, connection: Outlet, slot: int | None) -> None:
        """`slot` is None for a spectator."""
        self._subscribers[connection], self._dirty = _Subscriber(slot, own=slot is not None), True
        if self._manifest != Manifest([], self._expedition.timeline.end):
            connection.send_message(encode(self._manifest))
        for message in (self._fuel, self._ending, None if self._prizes == Prizes() else self._prizes):
            if message:
                connection.send_message(encode(message))
        if self._results:
            connection.send_message(self._results)
        if self._intermission:
            connection.send_message(self._star_map)
            connection.send_message(encode(self._intermission))

    def close(self, connection: Outlet) -> None:
        self._subscribers.pop(connection, None)

    def follow(self, spectator: Outlet, slot: int | None) -> None:
        if self._subscribers[spectator].slot != slot:
            self._subscribers[spectator], self._dirty = _Subscriber(slot, own=False), True

    def apply(self, slot: int, action: MenuAction) -> None:
        """An action that is invalid now is ignored, because it may have been valid when it was sent."""
        match action:
            case menu.Choose(key, replaces):
                upgrades.choose(self._world, self._expedition, slot, key, replaces)
            case menu.Decline(offer):
                upgrades.decline(self._world, self._expedition, slot, offer)
            case menu.Rest(keys):
                upgrades.rest(self._world, self._expedition, slot, keys)
            case menu.Buy(key, tier):
                upgrades.buy(self._world, self._expedition, slot, key, tier)
            case menu.Equip(keys):
                upgrades.equip(self._world, self._expedition, slot, keys)
            case menu.Vote(choice) if self._is_off_the_planet(slot):
                self._rotation.vote(slot, choice)
            case menu.Done(done) if self._is_off_the_planet(slot):
                self._rotation.set_ready(slot, done)

    def save(self) -> None:
        for seat in self._seats.values():
            self._save(seat)

    def publish(self) -> None:
        world, expedition = self._world, self._expedition
        self._deeds.follow()
        # A deposit is told at once, or its maker would see their cargo gone and the fuel still lacking.
        has_risen = self._fuel is not None and self._fuel.banked != expedition.ledger.banked
        if (has_risen or world.tick % _FUEL_TICKS == 0) and (fuel := fuel_of(expedition)) and fuel != self._fuel:
            self._fuel = fuel
            self._broadcast(encode(fuel))
        if expedition.crown != self._prizes.crown or expedition.wanted != self._prizes.wanted:
            self._prizes = Prizes(expedition.crown, expedition.wanted)
            self._broadcast(encode(self._prizes))
        # Inventories are immutable, so comparing unchanged ones costs next to nothing.
        if world.tick % _INVENTORY_TICKS == 0 and (self._dirty or expedition.inventories != self._inventories):
            self._inventories, self._dirty = dict(expedition.inventories), False
            self.save()
            for connection, subscriber in self._subscribers.items():
                self._send_inventory(connection, subscriber)

    def publish_results(self, tally: Tally, ending: Ending | None) -> None:
        """Call it in each tick once the round is over."""
        if ending and not self._ending:
            self._ending = ending
            self._deeds.credit("won", ending.winners)
            self._broadcast(encode(ending))
        if self._results is None and self._world.tick % _TRAVEL_TICKS == 0:
            self._results = encode(tally.message(set(self._seats.values())))
            self._broadcast(self._results)

    def publish_travel(self, seats: Seats) -> None:
        world, aboard = self._world, self._expedition.crew
        has_landed = world.is_over or world.tick >= self._expedition.timeline.begins(RoundPhase.ESCAPE)
        if world.tick % _TRAVEL_TICKS or not has_landed:
            return
        if (manifest := Manifest(list(aboard), world.end_tick or 0)) != self._manifest:
            self._manifest = manifest
            self._broadcast(encode(manifest))
        humans = seats.human_slots()
        # While the expedition could be lost, nobody knows where the ship goes next.
        is_awaited = not humans.isdisjoint(aboard) and not fate_of(self._expedition).is_loss
        if not self._star_map and (world.is_over or is_awaited):
            self._star_map = encode(self._rotation.route.star_map())
            self._broadcast(self._star_map)
        is_due = self._intermission is None or self._rotation.course or world.tick % _VOTE_TICKS == 0
        if (
            self._star_map
            and is_due
            and (intermission := self._rotation.message(seats.attended_slots())) != self._intermission
        ):
            self._intermission = intermission
            self._broadcast(encode(intermission))

    def _is_off_the_planet(self, slot: int) -> bool:
        return self._world.is_over or self._expedition.round_stats[slot].boarded

    def _save(self, seat: Seat) -> None:
        savings = self._expedition.inventories[seat.slot].savings
        if savings != seat.savings:
            seat.savings = savings
            if seat.identity:
                self._saves.store(seat.identity, seat.name, savings)

    def _send_inventory(self, connection: Outlet, subscriber: _Subscriber) -> None:
        if subscriber.slot is None or subscriber.slot not in self._inventories:
            return
        status, problem = self._saves.status(connection.peer_key) if subscriber.own else (SaveStatus.PARTY, "")
        self._dirty |= status in (SaveStatus.SAVING, SaveStatus.FAILED)
        update = InventoryUpdate(self._inventories[subscriber.slot], status, problem)
        if update != subscriber.update:
            subscriber.update = update
            connection.send_message(encode(update))

    def _broadcast(self, message: bytes) -> None:
        for connection in self._subscribers:
            connection.send_message(message)
