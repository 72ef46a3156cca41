"""The players of a recording, as a live client would know them."""

from game.core.directions import encode_direction
from game.core.kernels import new_row
from game.core.scalars import mix
from game.core.text import MAX_NAME, clean
from game.core.vec import store
from game.protocol.cast import Outfit
from game.protocol.expedition import InventoryUpdate, SaveStatus
from game.protocol.messages import Leaver, Leavers, Player
from game.replay.contents import RosterDelta, Standing
from game.replay.schemas import EXTRACTION_STEPS, SeatSample
from game.sim.character.state import Character
from game.sim.command import LOOK_BITS
from game.sim.expedition.inventory import Inventory, Savings
from game.sim.limits import MAX_CHARACTERS, MAX_SEATS, ticks
from game.sim.net_state import BLEND_STEPS, PHASE_STEPS, NetState, gaze_of, root_of
from game.tuning.movement import Hull
from game.tuning.upgrades import MAX_SLOTS, TIERS, UpgradeTable


class ReplayStandings:
    def __init__(self, catalogue: UpgradeTable) -> None:
        self.leavers = Leavers()
        self._catalogue = catalogue
        self._standings: dict[int, Standing] = {}
        self._deltas: list[RosterDelta] = []  # still to come in this segment, the last first
        self._players: dict[int, Player] | None = None

    @property
    def players(self) -> dict[int, Player]:
        """By slot, the best first."""
        if self._players is None:
            ranked = sorted(self._standings.values(), key=lambda standing: (-standing.score, standing.slot))
            self._players = {standing.slot: self._player(standing) for standing in ranked}
        return self._players

    def begin(self, deltas: list[RosterDelta]) -> None:
        self._standings, self._deltas, self._players = {}, deltas[::-1], None
        self.leavers = Leavers()

    def reach(self, tick: int) -> None:
        """Apply the roster changes up to `tick`, which counts from the start of the segment."""
        while self._deltas and self._deltas[-1].tick <= tick:
            delta, self._players = self._deltas.pop(), None
            if stored := delta.leavers:
                best = [
                    Leaver(row.name, row.team, row.score, row.kills, row.deaths, row.captures) for row in stored.best
                ]
                self.leavers = Leavers(best, stored.teams).cleaned()
            for slot in delta.left:
                self._standings.pop(slot, None)
            self._standings |= {standing.slot: standing for standing in delta.changed if standing.slot < MAX_SEATS}

    def inventory(self, slot: int) -> InventoryUpdate:
        tiers = self.players[slot].upgrades
        savings = Savings(self._standings[slot].crystals, tiers, list(tiers))
        # A recording has only the upgrades that work, so no slot is shown as free.
        return InventoryUpdate(Inventory.of(savings).with_slots(max(len(tiers), 1)), SaveStatus.PARTY)

    def _player(self, standing: Standing) -> Player:
        known = [(key, min(tier, TIERS)) for key, tier in standing.upgrades.items() if key in self._catalogue.upgrades]
        upgrades = dict(known[:MAX_SLOTS])
        return Player(
            standing.slot, clean(standing.name, MAX_NAME), standing.team % MAX_CHARACTERS, standing.bot, standing.score,
            standing.kills, standing.deaths, standing.captures, standing.ping_ms, upgrades, _outfit_of(standing),
        )  # fmt: skip


def _outfit_of(standing: Standing) -> Outfit:
    if standing.bot and not standing.character:
        return Outfit.of_rival(standing.name)
    return Outfit(standing.character, standing.hat).known()


def state_of(net_state: NetState, seat: SeatSample, hull: Hull) -> Character:
    """As much of a player's state as their HUD shows."""
    state = new_row(Character, mode=net_state.mode, team=net_state.team)
    state.archetype, state.generation = net_state.archetype, net_state.generation
    posture, arms, vitals = state.posture, state.arms, state.vitals
    store(state.position, root_of(net_state))
    state.look_u, state.look_v = encode_direction(gaze_of(net_state), LOOK_BITS)
    posture.aiming, posture.lean = net_state.aiming / BLEND_STEPS, net_state.lean / BLEND_STEPS
    posture.crouch = net_state.crouch / BLEND_STEPS
    state.height = mix(hull.stand_height, hull.crouch_height, posture.crouch)
    arms.weapon, arms.action, arms.spent[net_state.weapon] = net_state.weapon, net_state.action, seat.spent
    arms.action_tick, arms.action_ticks = net_state.action_progress, PHASE_STEPS
    vitals.health, vitals.shield, vitals.dead_ticks = seat.health, seat.shield, seat.dead_ticks
    state.cargo, state.extraction, state.aboard = seat.cargo, seat.extraction / EXTRACTION_STEPS, bool(seat.aboard)
    state.flight.dropping = bool(net_state.dropping)
    state.downed, state.bleeding.ticks_left = bool(net_state.downed), ticks(net_state.downed)
    state.bleeding.revival = net_state.revival / BLEND_STEPS
    return state
