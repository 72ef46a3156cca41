"""A server's answer to LAN discovery. Other versions read it too, so fields are only ever added at the end."""

from typing import Annotated

import msgspec

from game.core.text import MAX_NAME, clean
from game.protocol import DEFAULT_PORT
from game.protocol.message import Message
from game.protocol.messages import BadMessage, decode, encode

SEARCHED_PORTS = range(DEFAULT_PORT, DEFAULT_PORT + 8)

_LONGEST_MODE = 12
_Count = Annotated[int, msgspec.Meta(ge=0, le=999)]


class Advert(Message, frozen=True, array_like=True):
    name: str
    people: _Count
    bots: _Count
    seats: _Count
    planet: str  # as players know it
    mode: str  # a GameMode's value, or "range"
    password: bool

    def pack(self) -> bytes:
        return encode(self._cleaned())

    @staticmethod
    def unpack(data: bytes) -> "Advert | None":
        try:
            advert: Advert = decode(data, Advert)
        except BadMessage:
            return None
        return advert._cleaned()

    def _cleaned(self) -> "Advert":
        name, planet = clean(self.name, MAX_NAME), clean(self.planet, MAX_NAME)
        return msgspec.structs.replace(self, name=name, planet=planet, mode=clean(self.mode, _LONGEST_MODE))
