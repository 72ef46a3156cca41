"""Who may not join, by identity and by address."""

import ipaddress
import json
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import msgspec

from game.core.errors import Failure
from game.core.text import clean, unique_name
from game.protocol.party import MAX_BANS
from game.server.app.async_writer import AsyncWriter

FILE_VERSION = 1

_LONGEST_ADDRESS = 45


class Ban(msgspec.Struct, frozen=True):
    name: str  # unique among the bans; the address, if no player is known
    identity: str | None = None  # a public key, in hexadecimal
    address: str | None = None


class _Versioned(msgspec.Struct):
    version: int


class _File(_Versioned):
    bans: Annotated[list[Ban], msgspec.Meta(max_length=MAX_BANS)]


class Bans:
    def __init__(self, bans: list[Ban] | None = None, keep: Callable[[list[Ban]], None] = lambda _: None) -> None:
        self.all, self._keep = bans or [], keep

    def cover(self, identity: bytes, host: str) -> bool:
        key, address = identity.hex(), bannable(host)
        return any(ban.identity == key or (address is not None and ban.address == address) for ban in self.all)

    def add_person(self, name: str, identity: bytes, host: str) -> Ban:
        return self._add(Ban(unique_name(name, {ban.name for ban in self.all}), identity.hex(), bannable(host)))

    def add_address(self, address: str) -> Ban:
        return self._add(Ban(address, None, address))

    def lift(self, name_or_address: str) -> list[Ban]:
        wanted, address = name_or_address.casefold(), bannable(name_or_address)
        lifted = [ban for ban in self.all if ban.name == name_or_address] or [
            ban for ban in self.all if ban.name.casefold() == wanted or (address and ban.address == address)
        ]
        if lifted:
            self.all = [ban for ban in self.all if ban not in lifted]
            self._keep(self.all)
        return lifted

    def _add(self, ban: Ban) -> Ban:
        self.all = [*(old for old in self.all if (old.identity, old.address) != (ban.identity, ban.address)), ban]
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
        if (version := msgspec.convert(stored, _Versioned).version) != FILE_VERSION:
            raise ValueError(f"another version of Wonderfall wrote it (format {version}; this is {FILE_VERSION})")
        bans = msgspec.convert(stored, _File).bans
    except (FileNotFoundError, NotADirectoryError):
        return []
    except (OSError, ValueError, RecursionError, msgspec.ValidationError) as error:
        raise Failure(
            f"The bans in {path} cannot be used: {error}. The file was left as it is. Mend it, or move it away."
        ) from None
    return [Ban(clean(ban.name, _LONGEST_ADDRESS), ban.identity, bannable(ban.address or "")) for ban in bans]
