"""The host's commands about one person: kick, ban, mute, and move to the spectators."""

import re
from collections.abc import Callable

from game.core.durations import duration_in, in_words
from game.protocol.party import MAX_BANS, MAX_MUTED
from game.server.admin.table import Command, Refused
from game.server.players.bans import Ban, bannable
from game.server.players.clients import RemoteClient
from game.server.players.seats import Seat
from game.server.session import Session

KICKED = "The host has removed you from the game."


def client_called(session: Session, who: str) -> RemoteClient | None:
    """An exact name beats a number, so a player called `#3` cannot get client 3 kicked in their place."""
    clients = list(session.roster.clients)
    found = [client for client in clients if client.name == who] or [
        client for client in clients if who.casefold() in (f"#{client.number}", client.name.casefold())
    ]
    if len(found) > 1:
        raise Refused(f"`{who}` could be {' or '.join(f'{client.name} (#{client.number})' for client in found)}.")
    return found[0] if found else None


def nobody_called(session: Session, who: str) -> Refused:
    if any(bot.name.casefold() == who.casefold() for bot in session.seats.bots):
        return Refused(f"{who} is a bot. Use `bots NUMBER`.")
    for client in session.roster.clients:
        if who == str(client.number):
            return Refused(f"No person here is called `{who}`. For {client.name}, write `#{who}`.")
    return Refused(f"No person here is called `{who}`. See `status`.")


class PeopleCommands:
    def __init__(self, session: Session, now: Callable[[], float]) -> None:
        self._session, self._now = session, now
        self.table = [
            Command("kick WHO", "remove a person, by name or by #number", self._kick),
            Command("spectate WHO", "move a player to the spectators", self._spectate),
            Command("mute WHO", "stop a person's chat and pings", self._mute),
            Command("unmute WHO", "let them chat and ping again", self._unmute),
            Command("ban WHO [TIME]", "keep out a person or an address, for good or for a time such as 10m", self._ban),
            Command("unban WHO", "lift a ban, by name or by address", self._unban),
            Command("bans", "list the bans, and who is muted", self._bans),
        ]

    def _kick(self, who: str) -> list[str]:
        client = self._guest(self._present(who))
        client.connection.close(KICKED, self._now())
        self._session.chat.announce(f"{client.name} was removed by the host")
        return []

    def _spectate(self, who: str) -> list[str]:
        client = self._present(who)
        if client.seat is None:
            raise Refused(f"{client.name} is watching already.")
        if problem := self._session.roster.move_to_spectators(client):
            raise Refused(problem)
        self._session.chat.announce(f"{client.name} was moved to the spectators by the host")
        self._session.chat.whisper(client, "The host has moved you to the spectators. Your score is kept.")
        return []

    def _mute(self, who: str) -> list[str]:
        chat, client = self._session.chat, client_called(self._session, who)
        if client:
            name, identity = self._guest(client).name, client.connection.peer_key
        elif (gone := self._gone(who)) and gone.identity:
            name, identity = gone.name, gone.identity
        else:
            raise nobody_called(self._session, who)
        if identity in chat.muted:
            raise Refused(f"{name} is muted already. `unmute {name}` ends that.")
        if len(chat.muted) >= MAX_MUTED:
            raise Refused(f"{MAX_MUTED} people are muted, and there is no room for more. Unmute one first.")
        chat.muted[identity] = name
        if client:
            chat.may_speak(client, self._now())  # which tells them
        return [f"Muted: {name}"]

    def _unmute(self, who: str) -> list[str]:
        chat, client = self._session.chat, client_called(self._session, who)
        if client and client.connection.peer_key in chat.muted:
            del chat.muted[client.connection.peer_key]
            chat.whisper(client, "The host lets you chat and ping again.")
            return [f"Unmuted: {client.name}"]
        found = [identity for identity, name in chat.muted.items() if name.casefold() == who.casefold()]
        return [f"Unmuted: {chat.muted.pop(identity)}" for identity in found] or [f"`{who}` is not muted. See `bans`."]

    def _ban(self, line: str) -> list[str]:
        session, bans = self._session, self._session.bans
        if len(bans.all) >= MAX_BANS:
            raise Refused(f"There are {MAX_BANS} bans, and no room for more. Lift one first.")
        who, seconds = self._who_and_time(line)
        if client := client_called(session, who):
            connection = self._guest(client).connection
            ban = bans.add_person(client.name, connection.peer_key, connection.address[0], seconds)
        elif address := bannable(who):
            ban = bans.add_address(address, seconds)
        elif (gone := self._gone(who)) and gone.identity:
            ban = bans.add_person(gone.name, gone.identity, gone.address, seconds)
        else:
            raise nobody_called(session, who)
        for client in session.roster.clients:
            if not client.host and (notice := bans.notice(client.connection.peer_key, client.connection.address[0])):
                client.connection.close(notice, self._now())
                session.chat.announce(f"{client.name} was banned by the host")
        return [f"Banned: {self._described(ban)}"]

    def _who_and_time(self, line: str) -> tuple[str, float | None]:
        """Names can end in numbers, so the longest one that someone has is taken."""
        words = line.split()
        for count in range(len(words), 0, -1):
            who, rest = " ".join(words[:count]), re.sub(r"(?i)^for\b ?", "", " ".join(words[count:]))
            if not (client_called(self._session, who) or bannable(who) or self._gone(who)):
                continue
            if rest.lower() in ("", "ever", "forever", "good"):
                return who, None
            if (seconds := duration_in(rest)) is None:
                raise Refused(f"`{rest}` is not a length of time. Write `ban {who} 10m`, or `2h`, or `1d`.")
            return who, seconds
        return words[0] if duration_in(" ".join(words[1:])) else line, None

    def _unban(self, who: str) -> list[str]:
        lifted = [f"Lifted: {self._described(ban)}" for ban in self._session.bans.lift(who)]
        return lifted or [f"No ban is on `{who}`. See `bans`."]

    def _bans(self, _: str) -> list[str]:
        lines = [self._described(ban) for ban in self._session.bans.all] or ["Nobody is banned."]
        muted = self._session.chat.muted_names()
        return lines + ([f"Muted: {', '.join(muted)}"] if muted else [])

    def _described(self, ban: Ban) -> str:
        text, left = f"{ban.name} ({ban.address})" if ban.identity and ban.address else ban.name, ban.until
        return f"{text}, for {in_words(self._session.bans.seconds_until(left))}" if left else text

    def _present(self, who: str) -> RemoteClient:
        if (client := client_called(self._session, who)) is None:
            raise nobody_called(self._session, who)
        return client

    def _gone(self, who: str) -> Seat | None:
        former = reversed(self._session.seats.former.values())
        return next((seat for seat in former if seat.identity and seat.name.casefold() == who.casefold()), None)

    def _guest(self, client: RemoteClient) -> RemoteClient:
        if client.host:
            raise Refused(f"{client.name} is the host.")
        return client
