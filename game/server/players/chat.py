"""Relays chat between clients, and sends the server's announcements."""

from game.core.text import MAX_CHAT, clean
from game.protocol.messages import encode
from game.protocol.party import ChatMessage, ChatSend
from game.server.log import log
from game.server.players.clients import RemoteClient, RemoteClients
from netcode.transport.rate_limit import TokenBucket

MUTED = "The host has muted you, so nobody gets your chat or your pings."


class ChatRelay:
    def __init__(self, clients: RemoteClients) -> None:
        self.muted: dict[bytes, str] = {}  # names by identity, until the server stops
        self._clients = clients
        self._notices = TokenBucket(per_second=2, burst=20)

    def may_speak(self, speaker: RemoteClient, now: float) -> bool:
        """Someone who is muted is told so."""
        is_muted = speaker.connection.peer_key in self.muted
        if is_muted and speaker.chat_lines.spend(now):
            self.whisper(speaker, MUTED)
        return not is_muted

    def muted_names(self) -> list[str]:
        """Those who are here go by the name that they have now."""
        here = {client.connection.peer_key: client.name for client in self._clients}
        return [here.get(identity, name) for identity, name in self.muted.items()]

    def relay(self, speaker: RemoteClient, line: ChatSend, now: float) -> None:
        if not self.may_speak(speaker, now):
            return
        if not speaker.chat_lines.spend(now):
            self.whisper(speaker, "You are writing too fast. That line was not sent.")
        elif text := clean(line.text, MAX_CHAT):
            if not line.team:  # the host may be playing for another team
                log.info("<%s> %s", speaker.name, text)
            data = encode(ChatMessage(speaker.name, speaker.seat.slot if speaker.seat else None, text, line.team))
            for client in self._clients:
                if not line.team or _side_of(client) == _side_of(speaker):
                    # What a spectator says is about the delayed picture already.
                    (client.send_encoded if speaker.seat else client.connection.send_message)(data)

    def announce(self, text: str) -> None:
        log.info("%s", text)
        self._clients.broadcast(ChatMessage("", None, text))

    def notice(self, text: str, now: float) -> None:
        """A rate-limited announcement, for what any client can cause. The excess goes only to the log."""
        if self._notices.spend(now):
            self.announce(text)
        else:
            log.info("%s", text)

    def whisper(self, client: RemoteClient, text: str) -> None:
        client.send_now(ChatMessage("", None, text))


def _side_of(client: RemoteClient) -> int | None:
    return client.seat.team if client.seat else None
