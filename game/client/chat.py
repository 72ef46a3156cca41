"""The client's chat state: the lines, the spectators' names and, for the host, the admin state and replies."""

from collections import deque
from dataclasses import dataclass

from msgspec.structs import replace

from game.core.text import MAX_CHAT, MAX_NAME, clean
from game.protocol import party

COMMAND = "/"
PAUSED = "The host has paused the game"
_NOT_THE_HOST = f"Only the host can give commands. To chat, leave out the {COMMAND}."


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
        self._outgoing: list[party.ChatSend | party.AdminCommand] = []

    @property
    def last_word(self) -> str:
        """The server's own latest line."""
        return next((line.text for line in reversed(self.lines) if not line.name), "")

    def say(self, typed: str, team: bool, now: float) -> None:
        text = clean(typed, MAX_CHAT)
        if not text.startswith(COMMAND):
            self._outgoing += [party.ChatSend(text, team)] if text else []
        elif self.is_host:
            self.send_command(text.removeprefix(COMMAND))
        else:
            self.lines.append(ChatLine(_NOT_THE_HOST, now))

    def send_command(self, line: str) -> None:
        self._outgoing.append(party.AdminCommand(line))

    def take_outgoing(self) -> list[party.ChatSend | party.AdminCommand]:
        outgoing, self._outgoing = self._outgoing, []
        return outgoing

    def read(
        self, message: party.ChatMessage | party.AdminReply | party.Spectators | party.AdminState, now: float
    ) -> None:
        """Sanitise all text: a server is trusted no more than its players."""
        match message:
            case party.ChatMessage(name, slot, text, team):
                self.lines.append(ChatLine(clean(text, MAX_CHAT), now, clean(name, MAX_NAME), slot, team))
            case party.AdminReply(lines):
                self.lines += [ChatLine(clean(line, MAX_CHAT), now) for line in lines]
            case party.Spectators(names):
                self.spectators = [clean(name, MAX_NAME) for name in names]
            case party.AdminState():
                bans, muted = ([clean(name, MAX_CHAT) for name in names] for names in (message.bans, message.muted))
                self.admin_state = replace(message, bans=bans, muted=muted)
