"""Who may not join, by identity and by address."""

import ipaddress
import json
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated

import msgspec

from game.core.durations import in_words
from game.core.errors import Failure
from game.core.text import clean, unique_name
from game.protocol.access import Refusal
from game.protocol.party import MAX_BANS
from game.server.app.async_writer import AsyncWriter

FILE_VERSION = 2  # version 1 lacks `until`, so each of its bans is for good

_LONGEST_ADDRESS = 45
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class Ban(msgspec.Struct, frozen=True):
    name: str  # unique among the bans; the address, if no player is known
    identity: str | None = None  # a public key, in hexadecimal
    address: str | None = None
    until: Annotated[datetime, msgspec.Meta(tz=True)] | None = None  # None for good


class _Versioned(msgspec.Struct):
    version: int


class _File(_Versioned):
    bans: Annotated[list[Ban], msgspec.Meta(max_length=MAX_BANS)]


class Bans:
    def __init__(
        self,
        bans: list[Ban] | None = None,
        keep: Callable[[list[Ban]], None] = lambda _: None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        """`clock` is the calendar's, so that a ban also runs down while the server is off."""
        self._bans, self._keep, self._clock = bans or [], keep, clock

    @property
    def all(self) -> list[Ban]:
        """Those that have not run out."""
        return [ban for ban in self._bans if ban.until is None or self.seconds_until(ban.until) > 0.0]

    def seconds_until(self, end: datetime) -> float:
        return (end - _EPOCH).total_seconds() - self._clock()

    def cover(self, identity: bytes, host: str) -> bool:
        return bool(self.notice(identity, host))

    def notice(self, identity: bytes, host: str) -> str:
        """What to tell someone who is banned. It is empty for anyone else."""
        key, address = identity.hex(), bannable(host)
        ends = [ban.until for ban in self.all if ban.identity == key or (address and ban.address == address)]
        if not ends:
            return ""
        if None in ends:
            return Refusal.BANNED.value
        return f"{Refusal.BANNED.value} That ends in {in_words(self.seconds_until(max(filter(None, ends))))}."

    def add_person(self, name: str, identity: bytes, host: str, seconds: float | None = None) -> Ban:
        taken = {ban.name for ban in self.all if (ban.identity, ban.address) != (identity.hex(), bannable(host))}
        return self._add(Ban(unique_name(name, taken), identity.hex(), bannable(host), self._after(seconds)))

    def add_address(self, address: str, seconds: float | None = None) -> Ban:
        return self._add(Ban(address, None, address, self._after(seconds)))

    def lift(self, name_or_address: str) -> list[Ban]:
        wanted, address = name_or_address.casefold(), bannable(name_or_address)
        lifted = [ban for ban in self.all if ban.name == name_or_address] or [
            ban for ban in self.all if ban.name.casefold() == wanted or (address and ban.address == address)
        ]
        if lifted:
            self._bans = [ban for ban in self.all if ban not in lifted]
            self._keep(self.all)
        return lifted

    def _after(self, seconds: float | None) -> datetime | None:
        return None if seconds is None else _EPOCH + timedelta(seconds=round(self._clock() + seconds, 3))

    def _add(self, ban: Ban) -> Ban:
        self._bans = [*(old for old in self.all if (old.identity, old.address) != (ban.identity, ban.address)), ban]
        self._keep(self.all)
        return ban


def plain_address(host: str) -> str:
    """The canonical form of an IP address. Raises ValueError if `host` is not one."""
    address = ipaddress.ip_address(host.partition("%")[0])
    return str(getattr(address, "ipv4_mapped", None) or address)


def bannable(host: str) -> str | None:
    """The address to ban. None if invalid, or if loopback, which would shut out the host's other windows."""
    try:
        address = plain_address(host)
    except ValueError:
        return None
    return None if ipaddress.ip_address(address).is_loopback else address


def bans_on_disk(path: Path, writer: AsyncWriter) -> Bans:
    return Bans(_read(path), lambda bans: writer.write(path, msgspec.to_builtins(_File(FILE_VERSION, bans))))


def _read(path: Path) -> list[Ban]:
    try:
        stored = json.loads(path.read_bytes())  # which knows byte-order marks
        if (version := msgspec.convert(stored, _Versioned).version) not in (1, FILE_VERSION):
            raise ValueError(f"another version of Wonderfall wrote it (format {version}; this is {FILE_VERSION})")
        bans = msgspec.convert(stored, _File).bans
    except (FileNotFoundError, NotADirectoryError):
        return []
    except (OSError, ValueError, RecursionError, msgspec.ValidationError) as error:
        raise Failure(
            f"The bans in {path} cannot be used: {error}. The file was left as it is. Mend it, or move it away."
        ) from None
    return [
        Ban(clean(ban.name, _LONGEST_ADDRESS), ban.identity, bannable(ban.address or ""), ban.until) for ban in bans
    ]
