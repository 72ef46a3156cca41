"""The replay file's container: a signature, a version, and chunks that are compressed and checksummed one by one."""

import os
import struct
import zlib
from collections.abc import Iterator
from enum import Enum
from typing import BinaryIO, NamedTuple

from game.core.errors import Failure

VERSION = 2

_SIGNATURE = b"\x89WFR\r\n\x1a\n"  # as in PNG: a transfer that takes the file for text changes it
_PREAMBLE = struct.Struct("<8sHH")  # the signature, the version, and its complement
_HEAD = struct.Struct("<4sIIII")  # kind, stored size, plain size, moment, checksum of the stored bytes
_CHECKSUM = struct.Struct("<I")  # of the head
_HEAD_BYTES = _HEAD.size + _CHECKSUM.size
_BLOCK = 1 << 20

PREAMBLE = _PREAMBLE.pack(_SIGNATURE, VERSION, VERSION ^ 0xFFFF)


class Unreadable(Failure):
    """A file cannot be watched. The text says why, as the rest of a sentence that begins with the file's name."""


class Damaged(Unreadable):
    def __init__(self, detail: str) -> None:
        super().__init__(f"is damaged: {detail}. Try another copy of it.")


class ChunkKind(Enum):
    HEADER = b"HEAD"
    VISIT = b"VIST"
    PLANET = b"PLAN"
    SPAN = b"SPAN"
    MARKS = b"MARK"
    BREAKS = b"BRKS"
    END = b"DONE"


_KINDS = {kind.value: kind for kind in ChunkKind}
_MAX_BYTES = dict.fromkeys(ChunkKind, 1 << 20) | {
    ChunkKind.PLANET: 128 << 20,
    ChunkKind.SPAN: 16 << 20,
    ChunkKind.BREAKS: 4 << 20,
}


class Chunk(NamedTuple):
    """A chunk's header, and its position in the file."""

    kind: ChunkKind | None  # None if this release does not know it
    offset: int  # of its stored bytes
    stored: int
    plain: int
    moment: int  # how many ticks have been recorded, up to its end
    checksum: int


def pack_chunk(kind: ChunkKind, moment: int, plain: bytes) -> bytes:
    stored = zlib.compress(plain, 3) if plain else b""
    head = _HEAD.pack(kind.value, len(stored), len(plain), moment, zlib.crc32(stored))
    return head + _CHECKSUM.pack(zlib.crc32(head)) + stored


def chunks_of(file: BinaryIO) -> Iterator[Chunk]:
    """Every whole chunk, each checked. They end early, and with no END, in a file that a crash has cut short."""
    size = file.seek(0, os.SEEK_END)
    _check_preamble(file)
    offset = _PREAMBLE.size
    while offset + _HEAD_BYTES <= size:
        chunk = _chunk_at(file, offset)
        if chunk and chunk.offset + chunk.stored > size:
            return
        if chunk is None or _checksum_of(file, chunk) != chunk.checksum:
            if _is_blank_from(file, (chunk.offset + chunk.stored if chunk else offset + _HEAD_BYTES) - 1):
                return
            raise Damaged(f"the part at byte {offset:,} fails its checksum")
        yield chunk
        if chunk.kind == ChunkKind.END:
            return
        offset = chunk.offset + chunk.stored


def last_moment(file: BinaryIO) -> int | None:
    """The length of a recording in ticks, without reading through it. None if it was cut short."""
    chunk = _chunk_at(file, max(file.seek(0, os.SEEK_END) - _HEAD_BYTES, 0))
    return chunk.moment if chunk and chunk.kind == ChunkKind.END else None


def read_chunk(file: BinaryIO, chunk: Chunk) -> bytes:
    assert chunk.kind is not None
    if not 0 < chunk.plain <= _MAX_BYTES[chunk.kind] or chunk.stored > 2 * _MAX_BYTES[chunk.kind]:
        raise Damaged(f"the part at byte {chunk.offset:,} claims an impossible size")
    file.seek(chunk.offset)
    stored, inflater = file.read(chunk.stored), zlib.decompressobj()
    try:
        plain = inflater.decompress(stored, chunk.plain + 1)
    except zlib.error:
        plain = b""
    if len(plain) != chunk.plain or not inflater.eof:
        raise Damaged(f"the part at byte {chunk.offset:,} cannot be unpacked")
    return plain


def _check_preamble(file: BinaryIO) -> None:
    file.seek(0)
    preamble = file.read(_PREAMBLE.size)
    if len(preamble) < _PREAMBLE.size and _SIGNATURE.startswith(preamble[: len(_SIGNATURE)]):
        raise Unreadable("is empty: nothing was recorded in it.")
    if not preamble.startswith(_SIGNATURE):
        if _SIGNATURE[1:4] in preamble:
            raise Damaged("it has been saved or sent as text")
        raise Unreadable("is not a Wonderfall recording.")
    _, version, complement = _PREAMBLE.unpack(preamble)
    if version ^ complement != 0xFFFF or not version:
        raise Damaged("its version cannot be read")
    if version > VERSION:
        raise Unreadable(
            f"was recorded by a newer release, in format {version}; this one reads up to {VERSION}. Update the game."
        )


def _chunk_at(file: BinaryIO, offset: int) -> Chunk | None:
    file.seek(offset)
    head, checksum = file.read(_HEAD.size), file.read(_CHECKSUM.size)
    if checksum != _CHECKSUM.pack(zlib.crc32(head)):
        return None
    kind, *numbers = _HEAD.unpack(head)
    return Chunk(_KINDS.get(kind), offset + _HEAD_BYTES, *numbers)


def _checksum_of(file: BinaryIO, chunk: Chunk) -> int:
    file.seek(chunk.offset)
    checksum = 0
    for done in range(0, chunk.stored, _BLOCK):
        checksum = zlib.crc32(file.read(min(_BLOCK, chunk.stored - done)), checksum)
    return checksum


def _is_blank_from(file: BinaryIO, offset: int) -> bool:
    """After a power cut, a file can end in zeros where its last writes should be."""
    file.seek(offset)
    return not any(block.strip(b"\0") for block in iter(lambda: file.read(_BLOCK), b""))
