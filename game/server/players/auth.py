"""Access control: who may play and who may watch, by the bans, the host's rules and the passwords."""

from collections.abc import Callable
from concurrent.futures import Executor

from game.protocol.access import Access, PasswordOffer, PasswordProof, Refusal
from game.protocol.messages import encode
from game.server.players.bans import Bans
from game.server.players.password_queue import PasswordQueue
from game.server.settings import ServerSettings
from netcode.security.password import normalised
from netcode.transport.connection import Connection
from netcode.transport.rate_limit import TokenBuckets

_MAX_REMEMBERED = 1000


class AccessControl:
    """Each method that takes `spectate` is about watching if that is true, and otherwise about a seat."""

    def __init__(self, settings: Callable[[], ServerSettings], bans: Bans, worker: Executor | None) -> None:
        """`settings` gives the host's latest, since the passwords can change at any time."""
        self._latest_settings, self._bans = settings, bans
        self._queue = PasswordQueue(worker)
        self._offers: dict[Connection, tuple[bool, str]] = {}  # the exchanges under way: `spectate` and the password
        self._proved: dict[Connection, set[bytes]] = {}  # the passwords that each connection has proved
        self._remembered: dict[tuple[bytes, bytes], None] = {}  # identities with a password that they once proved
        self._guesses = TokenBuckets(per_second=0.2, burst=5)

    @property
    def _settings(self) -> ServerSettings:
        return self._latest_settings()

    def access(self, connection: Connection, spectate: bool) -> Access:
        if connection.peer_key == self._settings.host_key:
            return Access.OPEN
        if spectate and not self._settings.spectating:
            return Access.CLOSED
        password = self._password(spectate)
        is_open = not password or normalised(password) in self._proved.get(connection, ())
        return Access.OPEN if is_open else Access.PASSWORD

    def refusal(self, connection: Connection, spectate: bool) -> Refusal | None:
        if self._is_banned(connection):
            return Refusal.BANNED
        match self.access(connection, spectate):
            case Access.CLOSED:
                return Refusal.NO_SPECTATORS
            case Access.PASSWORD if self._is_spectator_password(spectate):
                return Refusal.SPECTATOR_PASSWORD_NEEDED
            case Access.PASSWORD:
                return Refusal.PASSWORD_NEEDED
        return None

    def begin_exchange(self, connection: Connection, offer: PasswordOffer, now: float) -> Refusal | None:
        """Unless it is refused, a later `work` sends the reply."""
        if (refusal := self.refusal(connection, offer.spectate)) in (Refusal.BANNED, Refusal.NO_SPECTATORS):
            return refusal
        if not self._password(offer.spectate):
            return Refusal.NO_PASSWORD_HERE
        guesser = self._guesser(connection, offer.spectate)
        if not self._guesses.covers(guesser, now):
            return Refusal.TOO_MANY_GUESSES
        self._offers[connection] = offer.spectate, self._password(offer.spectate)
        self._queue.add(connection, guesser, self._password(offer.spectate), offer.share)
        return None

    def finish_exchange(self, connection: Connection, proof: PasswordProof, now: float) -> Refusal | None:
        """The client confirms first, so it learns nothing of a guess that was not counted."""
        if connection not in self._offers:
            return None
        (spectate, offered), confirmations = self._offers.pop(connection), self._queue.take(connection)
        guesser = self._guesser(connection, spectate)
        if not self._guesses.covers(guesser, now):
            return Refusal.TOO_MANY_GUESSES  # even for the right password, or the reply would confirm a guess
        is_current = offered == self._password(spectate)  # the host may have changed it during the exchange
        if confirmations is None or not (confirmations.accepts(proof.confirmation) and is_current):
            self._guesses.spend(guesser, now)
            return Refusal.WRONG_SPECTATOR_PASSWORD if self._is_spectator_password(spectate) else Refusal.WRONG_PASSWORD
        password = normalised(self._password(spectate))
        self._proved.setdefault(connection, set()).add(password)
        self._remembered[connection.peer_key, password] = None
        if len(self._remembered) > _MAX_REMEMBERED:
            del self._remembered[next(iter(self._remembered))]
        connection.send_message(encode(PasswordProof(confirmations.ours)))
        return None

    def excuse_from_password(self, connection: Connection) -> None:
        """Count the password for playing as proved, for a player who took their seat before it was set."""
        self._proved.setdefault(connection, set()).add(normalised(self._settings.password))

    def work(self, now: float) -> None:
        self._queue.work(now)

    def forget(self, connection: Connection) -> None:
        self._queue.take(connection)
        self._offers.pop(connection, None)
        self._proved.pop(connection, None)

    def _is_banned(self, connection: Connection) -> bool:
        key = connection.peer_key
        return key != self._settings.host_key and self._bans.cover(key, connection.address[0])

    def _is_spectator_password(self, spectate: bool) -> bool:
        return spectate and bool(self._settings.spectator_password)

    def _password(self, spectate: bool) -> str:
        return self._settings.spectator_password if self._is_spectator_password(spectate) else self._settings.password

    def _guesser(self, connection: Connection, spectate: bool) -> str:
        """Whose allowance a wrong guess uses. A returning player has their own, so no neighbour can shut them out."""
        knows_it = (connection.peer_key, normalised(self._password(spectate))) in self._remembered
        return connection.peer_key.hex() if knows_it else connection.address[0]
