"""Answers an offer, or chooses what to give up, with four keys and without stopping the player's movement.

The three pick keys take a card. Where an upgrade must go, the outer two move a cursor and the middle one confirms.
The cursor starts nowhere, so that a key which is pressed twice gives nothing up.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from game.protocol.expedition import Choose, Decline, MenuAction, Rest
from game.sim.expedition.inventory import Inventory
from game.view.input.bindings import OFFER_KEYS, PICKS, Action, PanelKey


@dataclass(slots=True)
class Picker:
    inventory: Inventory = field(default_factory=Inventory)
    wanted: str | None = None  # the card that was taken, for which the player has yet to make room
    cursor: str | None = None  # among the `candidates`

    @property
    def candidates(self) -> list[str]:
        """The upgrades of which one is to rest or to be given up. None while the cards are shown."""
        inventory = self.inventory
        return inventory.contenders if inventory.surplus else inventory.working if self.wanted else []

    @property
    def keys(self) -> tuple[PanelKey, ...]:
        """Those that it has a use for now."""
        if self.candidates:
            return OFFER_KEYS
        return (*PICKS[: len(self.inventory.offer)], PanelKey.DECLINE) if self.inventory.offer else ()

    def follow(self, inventory: Inventory) -> None:
        before, self.inventory = self.inventory, inventory
        if inventory is not before and (inventory.offer, inventory.equipped) != (before.offer, before.equipped):
            self.wanted = self.cursor = None

    def take_orders(self, pressed: Iterable[Action]) -> list[MenuAction]:
        orders = (self._press(action) for action in pressed if isinstance(action, PanelKey) and action in self.keys)
        return [order for order in orders if order]

    def _press(self, key: PanelKey) -> MenuAction | None:
        inventory = self.inventory
        if candidates := self.candidates:
            return self._make_room(key, candidates)
        if key == PanelKey.DECLINE:
            return Decline(inventory.offer)
        card = inventory.offer[PICKS.index(key)]
        self.wanted = card if inventory.needs_room(card) else None
        return None if self.wanted else Choose(card)

    def _make_room(self, key: PanelKey, candidates: list[str]) -> MenuAction | None:
        inventory, cursor, self.cursor = self.inventory, self.cursor, None
        if key == PanelKey.DECLINE:
            self.wanted = None
            return Rest(candidates[inventory.slots :]) if inventory.surplus else None
        if key == PanelKey.PICK_2:
            if cursor is None:
                return None
            return Choose(self.wanted, cursor) if self.wanted and not inventory.surplus else Rest([cursor])
        step = -1 if key == PanelKey.PICK_1 else 1
        index = candidates.index(cursor) + step if cursor in candidates else min(step, 0)
        self.cursor = candidates[index % len(candidates)]
        return None
