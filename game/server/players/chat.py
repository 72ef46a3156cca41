"""Passing on what people say, and what the server has to say."""

from game.core.text import MAX_CHAT, clean
from game.protocol.messages import encode
from game.protocol.party import ChatMessage, ChatSend
from game.server.log import log
from game.server.players.clients import RemoteClient, RemoteClients
from netcode.transport.rate_limit import TokenBucket


class ChatRelay:
    def __init__(self, clients: RemoteClients) -> None:
        self._clients = clients
        self._notices = TokenBucket(per_second=2, burst=20)

    def pass_on(self, speaker: RemoteClient, remark: ChatSend, now: float) -> None:
        if not speaker.remarks.spend(now):
            self.whisper(speaker, "You are writing too fast. That line was not sent.")
        elif text := clean(remark.text, MAX_CHAT):
            log.info("<%s>%s %s", speaker.name, " (to the team)" if remark.team else "", text)
            data = encode(ChatMessage(speaker.name, speaker.seat.slot if speaker.seat else None, text, remark.team))
            for client in self._clients:
                if not remark.team or _side_of(client) == _side_of(speaker):
                    client.connection.send_message(data)

    def announce(self, text: str) -> None:
        log.info("%s", text)
        self._clients.tell_all(ChatMessage("", None, text))

    def notice(self, text: str, now: float) -> None:
        """An announcement that anyone can cause, by coming and going. Of a flood, only the log has them all."""
        if self._notices.spend(now):
            self.announce(text)
        else:
            log.info("%s", text)

    def whisper(self, client: RemoteClient, text: str) -> None:
        client.send(ChatMessage("", None, text))


def _side_of(client: RemoteClient) -> int | None:
    return client.seat.team if client.seat else None
