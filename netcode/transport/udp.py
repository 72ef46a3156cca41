"""Real sockets, and the `Port` interface behind which the rest of the transport runs without them."""

import errno
import ipaddress
import select
import socket
import sys
from contextlib import suppress
from typing import Protocol, Self, cast

from netcode.transport.packets import MAX_DATAGRAM

Address = tuple[str, int] | tuple[str, int, int, int]

MAX_READS = 1024  # per call, so that a flood can't hold up a tick for ever

_BUFFER_BYTES = 1024 * 1024
_WINDOWS_MESSAGE_TOO_LONG = 10040
_OVERSIZED = (bytes(MAX_DATAGRAM + 1), ("", 0))


class NetworkError(Exception):
    """Its text gives the cause and the remedy, and is fit to show to a user."""


class Port(Protocol):
    def send(self, datagram: bytes, address: Address, now: float) -> None: ...

    def receive(self, now: float) -> list[tuple[bytes, Address]]: ...

    def close(self) -> None: ...


class UdpPort:
    """A non-blocking socket. Once it is open, an error is only ever a lost datagram."""

    def __init__(self, bound: socket.socket) -> None:
        bound.setblocking(False)
        self._socket = bound
        self.address: Address = bound.getsockname()

    @classmethod
    def listen(cls, bind: str | None, port: int) -> Self:
        """`None` is every interface, over IPv4 and, where the system has it, IPv6."""
        if not 0 <= port <= 65535:
            raise NetworkError(f"{port} is not a port: use a number from 1 to 65535, or 0 for any free one.")
        if bind is not None:
            return cls(bound_socket(_look_up(bind.removeprefix("[").removesuffix("]"), port)))
        try:
            return cls(bound_socket(("::", port, 0, 0)))
        except _PortInUse:
            raise  # IPv4 alone might succeed, and leave two servers on one port
        except NetworkError:
            return cls(bound_socket(("0.0.0.0", port)))

    @classmethod
    def towards(cls, address: Address) -> Self:
        """Open a client's port for talking to `address`. For a loopback server it binds to loopback only."""
        loopback = ipaddress.ip_address(address[0]).is_loopback
        if _is_ipv6(address):
            return cls(bound_socket(("::1" if loopback else "::", 0, 0, 0)))
        return cls(bound_socket(("127.0.0.1" if loopback else "0.0.0.0", 0)))

    def send(self, datagram: bytes, address: Address, now: float) -> None:
        try:  # noqa: SIM105, since `suppress` would cost each packet three calls
            self._write(datagram, address)
        except OSError:
            pass  # it is lost, as it could be anywhere on its way

    def receive(self, now: float) -> list[tuple[bytes, Address]]:
        """An oversized datagram comes back one byte over the limit, for the caller to count."""
        received: list[tuple[bytes, Address]] = []
        for _ in range(MAX_READS):
            try:
                received.append(self._read())
            except ConnectionError:
                continue  # Windows reports an earlier datagram's ICMP "port unreachable" here
            except OSError as error:
                if error.errno not in (errno.EMSGSIZE, _WINDOWS_MESSAGE_TOO_LONG):
                    break  # usually: nothing is left to read
                received.append(_OVERSIZED)  # Windows raises where others truncate
        return received

    def wait(self, timeout: float) -> bool:
        """Block until there is something to read, or for `timeout` seconds; say whether there is."""
        readable, _, _ = select.select([self._socket], [], [], max(0.0, timeout))
        return bool(readable)

    def close(self) -> None:
        self._socket.close()

    def fileno(self) -> int:
        return self._socket.fileno()

    def _read(self) -> tuple[bytes, Address]:
        return self._socket.recvfrom(MAX_DATAGRAM + 1)

    def _write(self, datagram: bytes, address: Address) -> None:
        self._socket.sendto(datagram, address)


def resolve(text: str, default_port: int) -> Address:
    """The address for HOST, HOST:PORT, [IPV6], [IPV6]:PORT or a bare IPv6 address."""
    text = text.strip()
    host, port = text, str(default_port)
    if text.startswith("["):
        host, bracket, rest = text[1:].partition("]")
        if not bracket or rest[:1] not in ("", ":"):
            raise NetworkError(f"{text!r} is not an address: write IPv6 as [ADDRESS] or [ADDRESS]:PORT.")
        port = rest[1:] if rest else port
    elif text.count(":") == 1:
        host, _, port = text.partition(":")
    if not (port.isascii() and port.isdigit() and len(port) <= 5 and 1 <= int(port) <= 65535):
        raise NetworkError(f"{port!r} is not a port: use a number from 1 to 65535.")
    return _look_up(host, int(port))


def describe(address: Address) -> str:
    """An address as a person would type it."""
    host, port = address[0], address[1]
    if "." in host:
        host = host.removeprefix("::ffff:")  # how a dual-stack socket names an IPv4 peer
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


class _PortInUse(NetworkError):
    pass


def _is_ipv6(address: Address) -> bool:
    return ":" in address[0]


def _look_up(host: str, port: int) -> Address:
    """Prefers IPv4, which every server listens on unless it was told otherwise."""
    if not host:
        raise NetworkError("The address has no host: give a name or an IP address.")
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_DGRAM)
    except (OSError, ValueError):  # a name that can't be encoded is a ValueError
        raise NetworkError(f"The host {host!r} is unknown: check its spelling, or use its IP address.") from None
    return min((cast(Address, address) for *_, address in found), key=_is_ipv6)


def bound_socket(address: Address, exclusive: bool = True) -> socket.socket:
    try:
        udp = socket.socket(socket.AF_INET6 if _is_ipv6(address) else socket.AF_INET, socket.SOCK_DGRAM)
    except OSError as error:
        raise _explain(error, address) from None
    try:
        if _is_ipv6(address):
            udp.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, False)
        if sys.platform == "win32":  # or another program could bind the same port
            udp.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, exclusive)
        for buffer in (socket.SO_RCVBUF, socket.SO_SNDBUF):
            with suppress(OSError):  # the system's own size will do
                udp.setsockopt(socket.SOL_SOCKET, buffer, _BUFFER_BYTES)
        udp.bind(address)
    except OSError as error:
        udp.close()
        raise _explain(error, address) from None
    return udp


def _explain(error: OSError, address: Address) -> NetworkError:
    host, port = address[0], address[1]
    if error.errno == errno.EADDRINUSE:
        return _PortInUse(f"UDP port {port} is already in use: stop the program using it, or choose another.")
    if error.errno == errno.EADDRNOTAVAIL:
        return NetworkError(f"{host} is not an address of this computer: use one of its own.")
    if isinstance(error, PermissionError) and port > 1023:  # Windows: held exclusively, or set aside for Hyper-V
        return _PortInUse(f"UDP port {port} is already in use, or reserved by the system: choose another.")
    if isinstance(error, PermissionError):
        return NetworkError(f"UDP port {port} is reserved on this computer: choose another, above 1023.")
    return NetworkError(f"UDP can't be opened on {describe(address)} ({error.strerror}): try another address.")
