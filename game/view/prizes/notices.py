"""The notices that give the reason for the player's points, and the news of the crown."""

from string import ascii_uppercase

from game.client.expedition.frame import ExpeditionFrame
from game.client.expedition.prizes import crown_place
from game.client.frame import Scene
from game.sim.events import Event
from game.sim.prizes.state import CrownPhase, PrizeNews, Reason
from game.view.hud.drawing.style import GOLD
from game.view.hud.drawing.widgets import amount_text, name_of
from game.view.hud.notices.board import Notice, Rank
from game.view.render.palette import CROWN, VAULT, WANTED

_ITEMS: dict[int, str] = {
    Reason.CARGO: "cargo",
    Reason.GREED: "big load",
    Reason.ZONE_RATE: "your zones",
    Reason.SHIP: "the ship",
    Reason.OMENS: "omens",
}


class Receipt:
    """Reads the PAY events of the scene's player. Holding a zone pays too often for a notice, and has a panel."""

    def __init__(self) -> None:
        self._items: dict[int, str] = {}  # of the deposit that is about to be announced
        self._kill = ""  # what the last kill paid, to which a leader's bounty adds

    def note(self, scene: Scene, event: Event) -> Notice | None:
        reason, points, text = event.part, amount_text(event.cargo), ""
        if reason in _ITEMS:
            self._items[reason] = f"{points} {_ITEMS[reason]}"
        elif reason in (Reason.CAPTURE, Reason.RECAPTURE) and 0 <= event.target < len(scene.zones):
            taken = f"You took zone {ascii_uppercase[event.target]}"
            text = f"{taken} +{points}" if reason == Reason.CAPTURE else f"{taken} back: too soon for points"
        elif Reason.KILL <= reason <= Reason.NEWCOMER and event.target in scene.players:
            felled = f"{name_of(scene, event.target)} is felled"
            if reason == Reason.KILL:
                text = self._kill = f"{felled} +{points}"
            elif reason == Reason.LEADER:
                text = f"{self._kill}, and +{points} for the leader"
            else:
                text = f"{felled}{' again: too soon' if reason == Reason.SAME_VICTIM else ': too new here'} for points"
        return Notice(Rank.SCORE, text, colour=GOLD) if text else None

    def deposit(self, paid: int) -> Notice:
        """It ranks as news, which waits for its turn: a deposit is most of a score, so it must not go unexplained."""
        items, self._items = self._items, {}
        if not paid:
            return Notice(Rank.SCORE, "Upgrades banked", colour=GOLD)
        return Notice(Rank.NEWS, f"Banked +{amount_text(paid)}", "  +  ".join(items.values()), VAULT)


def own_prize_news(scene: Scene, event: Event) -> Notice | None:
    """For a PRIZE event that concerns the scene's player. The feed tells of the rest."""
    points = amount_text(event.cargo)
    if event.part == PrizeNews.CROWN_WON and event.actor == scene.slot:
        return Notice(Rank.NEWS, f"The crown is aboard +{points}", "For the crown, and for the time you wore it", CROWN)
    if event.part == PrizeNews.WANTED and event.target == scene.slot:
        return Notice(Rank.NEWS, "You lead, and are wanted", f"You are on every map, and worth {points} more", WANTED)
    return None


def crown_news(scene: Scene, expedition: ExpeditionFrame) -> Notice | None:
    """For `Notices.announce`, so that someone who arrives meanwhile is told too."""
    crown = expedition.crown
    if crown.phase == CrownPhase.FALLING:
        prize = "fuel and points" if crown.fuel else f"{crown.worth:,} points and more"
        return Notice(
            Rank.NEWS, "The crown is falling", f"Carry it aboard for {prize}", CROWN, towards=crown_place(scene)
        )
    if crown.wearer == scene.slot:
        return Notice(Rank.NEWS, "You wear the crown", "You are on every map. It pays only aboard the ship", CROWN)
    return None
