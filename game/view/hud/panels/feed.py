"""The kill feed at the top right, and a notice of what the player scores."""

from collections import deque
from string import ascii_uppercase
from typing import NamedTuple

from game.client.frame import Scene
from game.client.pings.shown import PingNews
from game.sim.boss.sample import EIGHT
from game.sim.events import Event, EventFlag, EventKind
from game.sim.limits import FLOCK_SIZE, MAX_BIRDS, NOBODY
from game.sim.net_state import NPC_TEAM, is_npc
from game.sim.prizes.state import PrizeNews
from game.tuning.npcs.elites import Suit, known_suit
from game.view.effects.batch import Colour
from game.view.elites.card_sign import CARD_WIDTH, card_sign
from game.view.hud.drawing.canvas import Canvas
from game.view.hud.drawing.style import CREAM, DANGER, GOLD, GOOD, MUTED, OMEN, VEIL, team_ink
from game.view.hud.drawing.widgets import (
    MARGIN,
    SMALL,
    amount_text,
    archetype_of,
    name_of,
    suit_worn_by,
    team_of,
)
from game.view.hud.notices.board import Notice, Notices, Rank
from game.view.hud.sight.birds import bird_name
from game.view.hud.sight.damage_indicator import damage_source_of, manner_of
from game.view.pings.signs import words_of
from game.view.prizes.notices import Receipt, own_prize_news
from game.view.render.palette import CROWN, DROPPED_CARGO, VAULT, WANTED

_LINE_SECONDS = 6.0
_SAME_DEATH_SECONDS = 1.0  # a kill and its spill travel apart, and either may come first
_GAP = 7.0
_CROWN_VERBS: dict[int, str] = {
    PrizeNews.CROWN_TAKEN: "took",
    PrizeNews.CROWN_DROPPED: "lost",
    PrizeNews.CROWN_WON: "won",
}

_Piece = tuple[str | Suit, Colour]  # a suit is shown as an elite's card


class _Line(NamedTuple):
    born: float
    pieces: list[_Piece]
    own: bool  # the player had a part in it


class Feed:
    def __init__(self, notices: Notices) -> None:
        self._notices = notices
        self._lines: deque[_Line] = deque(maxlen=3)
        self._chain_points = 0  # of the birds that the player's last shot has felled
        self._answers: set[bool] = set()  # to the player's last ping
        self._receipt = Receipt()

    def note(self, scene: Scene, event: Event, now: float) -> None:
        if event.kind in (EventKind.DOWN, EventKind.REVIVE) and event.target in scene.players:
            self._note_downed(scene, event, now)
        elif event.kind == EventKind.KILL and _is_news(scene, event):
            weapon = manner_of(scene, event)
            manner = (
                [(f"{weapon},", GOLD), ("headshot", GOLD)] if event.flags & EventFlag.HEADSHOT else [(weapon, MUTED)]
            )
            pieces = [*_killer_of(scene, event), *manner] if event.actor != NOBODY else []
            is_credited = event.flags & EventFlag.SHOVED
            if event.flags & EventFlag.PECK and not is_credited:
                pieces = [(bird_name(event.shot), CREAM), ("pecked", MUTED)]
            elif (hazard := damage_source_of(event)) and not is_credited:
                pieces = [(hazard.name, DANGER), (hazard.verb, MUTED)]
            elif event.flags & EventFlag.BLED:
                pieces = [*(_killer_of(scene, event) if pieces else [("Wounds", DANGER)]), ("felled", MUTED)]
            own = scene.slot in (event.actor, event.target)
            victim = _named(scene, event.target)
            pieces += [*_card(suit_worn_by(scene, event.target)), victim, *self._take_early_spill(victim, now)]
            self._lines.append(_Line(now, pieces, own))
            if event.actor == scene.slot != event.target:
                archetype = archetype_of(scene, event.target)
                paid = scene.tuning.elites.bounty(
                    scene.tuning.species.rows[archetype], suit_worn_by(scene, event.target)
                )
                bounty = f" +{paid}" if is_npc(archetype) else ""
                self._score(f"{name_of(scene, event.target)} is felled{bounty}")
        elif event.kind == EventKind.SPILL and event.target in scene.players:
            self._note_spill(scene, event, now)
        elif event.kind in (EventKind.BANK, EventKind.BOARD):
            self._note_deposit(scene, event, now)
        elif event.kind == EventKind.BIRD_KILL and event.actor == scene.slot:
            chain = min(event.chain, MAX_BIRDS)
            earlier = self._chain_points if chain > 1 else 0
            cannon = scene.tuning.birds.cannon
            points = earlier + cannon.points_for(chain) + cannon.bonus_for(event.target % FLOCK_SIZE)
            self._chain_points = points
            feat = f"Cannon of {chain}" if chain > 1 else f"{bird_name(event.target)} is potted"
            self._score(f"{feat} +{points}")
        elif event.kind == EventKind.BOSS_KILL and event.actor != NOBODY:
            self._note_boss(scene, event, now)
        elif event.kind == EventKind.CAPTURE and 0 <= event.target < len(scene.zones):
            zone = f"zone {ascii_uppercase[event.target]}"
            pieces = [_named(scene, event.actor), ("took", MUTED), (zone, CREAM)]
            self._lines.append(_Line(now, pieces, event.actor == scene.slot))
            if event.actor == scene.slot:
                self._score(f"You took {zone}")
        elif event.kind == EventKind.PAY and event.actor == scene.slot:
            if notice := self._receipt.note(scene, event):
                self._notices.post(notice)
        elif event.kind == EventKind.PRIZE:
            self._note_prize(scene, event, now)

    def note_ping(self, scene: Scene, news: PingNews, now: float) -> None:
        """Of the answers, only the first of each kind to the player's own ping is shown, to leave room for kills."""
        is_own = news.ping.pinger == scene.slot
        if news.coming is None or (is_own and news.coming not in self._answers):
            if is_own:
                self._answers = set() if news.coming is None else self._answers | {news.coming}
            card = _card(news.ping.suit) if news.coming is None else []
            self._lines.append(_Line(now, [_named(scene, news.speaker), *card, words_of(news)], own=False))

    def note_refused_ping(self) -> None:
        self._notices.post(Notice(Rank.SCORE, "Too many pings"))

    def _score(self, text: str) -> None:
        self._notices.post(Notice(Rank.SCORE, text, colour=GOLD))

    def _note_downed(self, scene: Scene, event: Event, now: float) -> None:
        target, own = _named(scene, event.target), scene.slot in (event.actor, event.target)
        pieces: list[_Piece]
        if event.kind == EventKind.REVIVE:
            pieces, toast = [_named(scene, event.actor), ("revived", GOOD), target], f"You revived {target[0]}"
        else:
            pieces, toast = [*_killer_of(scene, event), ("downed", DANGER), target], f"{target[0]} is downed"
        self._lines.append(_Line(now, pieces if event.actor != NOBODY else [target, ("is downed", DANGER)], own))
        if event.actor == scene.slot != event.target:
            self._score(toast)

    def _note_boss(self, scene: Scene, event: Event, now: float) -> None:
        verb, what = ("potted", "the Eight Ball") if event.part == EIGHT else ("broke", f"the {event.part} ball")
        own = event.actor == scene.slot
        self._lines.append(_Line(now, [_named(scene, event.actor), (verb, MUTED), (what, OMEN)], own))
        if own:
            prize = f" +{amount_text(event.cargo)}" if event.cargo else ""
            self._score(f"You {verb} {what}{prize}")

    def _note_prize(self, scene: Scene, event: Event, now: float) -> None:
        news, points, pieces = event.part, f"+{amount_text(event.cargo)}", list[_Piece]()
        if news in _CROWN_VERBS and event.actor != NOBODY:
            pieces = [_named(scene, event.actor), (_CROWN_VERBS[news], MUTED), ("the crown", CROWN)]
            pieces += [(points, VAULT)] if news == PrizeNews.CROWN_WON else []
        elif news == PrizeNews.CROWN_LANDED:
            pieces = [("The crown", CROWN), ("has landed", MUTED)]
        elif news == PrizeNews.WANTED and event.target != NOBODY:
            pieces = [_named(scene, event.target), ("is wanted", WANTED)]
        elif news == PrizeNews.BOUNTY_CLAIMED and event.actor != NOBODY:
            pieces = [_named(scene, event.actor), ("claimed the bounty", MUTED), (points, WANTED)]
        if pieces:
            self._lines.append(_Line(now, pieces, scene.slot in (event.actor, event.target)))
        if notice := own_prize_news(scene, event):
            self._notices.post(notice)

    def _note_spill(self, scene: Scene, event: Event, now: float) -> None:
        """Append the lost cargo to the line of the kill that caused it."""
        victim, loss = _named(scene, event.target), (f"\u2212{amount_text(event.cargo)} cargo", DROPPED_CARGO)
        for line in self._lines:
            if now - line.born < _SAME_DEATH_SECONDS and line.pieces[-1] == victim:
                line.pieces.append(loss)
                return
        self._lines.append(_Line(now, [victim, loss], event.target == scene.slot))

    def _take_early_spill(self, victim: _Piece, now: float) -> list[_Piece]:
        """Remove the line of a spill that came before its kill, and return the loss."""
        for line in self._lines:
            if (
                now - line.born < _SAME_DEATH_SECONDS
                and line.pieces[:-1] == [victim]
                and line.pieces[-1][1] == DROPPED_CARGO
            ):
                self._lines.remove(line)
                return line.pieces[-1:]
        return []

    def _note_deposit(self, scene: Scene, event: Event, now: float) -> None:
        boarded, own, paid = event.kind == EventKind.BOARD, event.actor == scene.slot, event.cargo
        if paid:
            verb = ("boarded with", MUTED) if boarded else ("banked", MUTED)
            self._lines.append(_Line(now, [_named(scene, event.actor), verb, (amount_text(paid), VAULT)], own))
        if own:
            self._notices.post(self._receipt.deposit(paid))

    def draw(self, canvas: Canvas, top: float, now: float) -> None:
        while self._lines and now - self._lines[0].born > _LINE_SECONDS:
            self._lines.popleft()
        for row, line in enumerate(self._lines):
            opacity = min(2.0 * (_LINE_SECONDS - (now - line.born)), 1.0)
            y = top + 18 + 29 * row
            canvas.stamp(_paint_line, canvas.width - MARGIN, y, tuple(line.pieces), line.own, opacity=opacity)


def _paint_line(canvas: Canvas, right: float, y: float, whole: tuple[_Piece, ...], own: bool) -> None:
    pieces = [
        (part if isinstance(part, Suit) else canvas.shortened(part, SMALL, 190 if ink in (GOLD, MUTED) else 130), ink)
        for part, ink in whole
    ]
    widths = [CARD_WIDTH if isinstance(part, Suit) else canvas.width_of(part, SMALL) for part, _ in pieces]
    width = sum(widths) + _GAP * (len(widths) - 1)
    x = right - 10 - width
    canvas.box(x - 10, y - 13, width + 20, 26, VEIL, corner=8)
    if own:
        canvas.box(x - 10, y - 13, width + 20, 26, GOLD, corner=8, outline=1.3)
    for (part, ink), span in zip(pieces, widths, strict=True):
        if isinstance(part, Suit):
            card_sign(canvas, x + span / 2, y, part)
        else:
            canvas.text(x, y, part, SMALL, ink)
        x += span + _GAP


def _is_news(scene: Scene, kill: Event) -> bool:
    """Others fell too many plain NPCs for the feed."""
    return kill.target in scene.players or kill.actor == scene.slot or bool(suit_worn_by(scene, kill.target))


def _card(suit: Suit) -> list[_Piece]:
    return [(suit, CREAM)] if suit else []


def _killer_of(scene: Scene, kill: Event) -> list[_Piece]:
    if is_npc(kill.species):
        title = scene.tuning.elites.title(scene.tuning.species.of(kill.species), kill.suit)
        return [*_card(known_suit(kill.suit)), (title, team_ink(NPC_TEAM))]
    return [_named(scene, kill.actor)]


def _named(scene: Scene, slot: int) -> tuple[str, Colour]:
    return name_of(scene, slot), team_ink(team_of(scene, slot))
