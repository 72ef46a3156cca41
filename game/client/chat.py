"""The client's chat state: the lines, the spectators' names, the host's rules and the evening's standings."""

import re
from collections import deque
from dataclasses import dataclass

from msgspec.structs import replace

from game.core.text import MAX_CHAT, MAX_NAME, clean
from game.protocol import party
from game.protocol.lobby import MAX_TEAMS, Evening, Rule, RuleList
from game.sim.rules.teams import Sides

COMMAND = "/"
PAUSED = "The host has paused the game"
_NOT_THE_HOST = f"Only the host can give commands. To chat, leave out the {COMMAND}."
_SETS_A_PASSWORD = re.compile(r"set\s+(spectator\W?_?)?pas+w", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class ChatLine:
    """A line whose text has been sanitised, so that it is safe to show anywhere."""

    text: str
    arrived: float
    name: str = ""  # empty for the server's own lines
    slot: int | None = None
    team: bool = False


class ChatState:
    def __init__(self) -> None:
        self.lines: deque[ChatLine] = deque(maxlen=party.MAX_REPLY_LINES)  # the oldest first
        self.is_host = False
        self.slot: int | None = None  # the player's own, whomever the scene is about; None for a spectator
        self.paused = False
        self.spectators: list[str] = []
        self.admin_state: party.AdminState | None = None  # sent only to the host
        self.rules: dict[str, Rule] = {}  # by key
        self.evening = Evening()
        self._outgoing: list[party.ChatSend | party.AdminCommand] = []

    @property
    def last_word(self) -> str:
        """The server's own latest line."""
        return next((line.text for line in reversed(self.lines) if not line.name), "")

    @property
    def teams(self) -> int:
        """How many the host has chosen for the next expedition; 0 unless that is a game of teams."""
        mode, teams = (self.rules.get(key, Rule(key, "")).value for key in ("mode", "teams"))
        return int(teams) if mode == Sides.TEAMS.value and teams in map(str, range(MAX_TEAMS + 1)) else 0

    def say(self, typed: str, team: bool, now: float) -> None:
        text = clean(typed, MAX_CHAT)
        if self.is_host and _SETS_A_PASSWORD.match(text):  # a forgotten slash must not tell it to everyone
            self.send_command(typed)
        elif not text.startswith(COMMAND):
            self._outgoing += [party.ChatSend(text, team)] if text else []
        elif self.is_host:
            self.send_command(typed.strip().removeprefix(COMMAND))
        else:
            self.lines.append(ChatLine(_NOT_THE_HOST, now))

    def send_command(self, line: str) -> None:
        self._outgoing.append(party.AdminCommand(line))

    def take_outgoing(self) -> list[party.ChatSend | party.AdminCommand]:
        outgoing, self._outgoing = self._outgoing, []
        return outgoing

    def read(
        self,
        message: party.ChatMessage | party.AdminReply | party.Spectators | party.AdminState | RuleList | Evening,
        now: float,
    ) -> None:
        """Sanitise all text: a server is trusted no more than its players."""
        match message:
            case party.ChatMessage(name, slot, text, team):
                self.lines.append(ChatLine(clean(text, MAX_CHAT), now, clean(name, MAX_NAME), slot, team))
            case party.AdminReply(lines):
                self.lines += [ChatLine(clean(line, MAX_CHAT), now) for line in lines]
            case party.Spectators(names):
                self.spectators = [clean(name, MAX_NAME) for name in names]
            case RuleList(rules):
                self.rules = {
                    rule.key: Rule(rule.key, clean(rule.value, MAX_CHAT), clean(rule.due, MAX_CHAT)) for rule in rules
                }
            case Evening(players=players, teams=teams):
                players, teams = (
                    [replace(row, name=clean(row.name, MAX_NAME)) for row in rows] for rows in (players, teams)
                )
                self.evening = replace(message, players=players, teams=teams)
            case party.AdminState():
                bans, muted = ([clean(name, MAX_CHAT) for name in names] for names in (message.bans, message.muted))
                self.admin_state = replace(message, bans=bans, muted=muted)
