"""The field table of a record, from which the codecs learn how wide each word of a row is on the wire."""

import typing
from collections.abc import Iterator
from functools import cache

from netcode.jit.records import Bits, Table, dtype_of, new_table

_WORD = Bits(64, signed=True)


class Field:
    width: int
    signed: bool
    size_bits: int  # enough for the bit length of any difference


@cache
def fields_of(declaration: type) -> Table[Field]:
    """A field that declares no `Bits` is sent whole, word by word: floats stay exact."""
    declared = list(_widths(declaration))
    fields = new_table(Field, len(declared))
    for index, bits in enumerate(declared):
        fields[index] = bits.width, bits.signed, (bits.width - 1).bit_length()
    return fields


def _widths(declaration: type) -> Iterator[Bits]:
    dtype = dtype_of(declaration)
    for name, hint in typing.get_type_hints(declaration, include_extras=True).items():
        declared = [note for note in typing.get_args(hint) if isinstance(note, Bits)]
        if dtype[name].names:
            yield from _widths(hint)
        else:
            yield from declared or [_WORD] * -(-dtype[name].itemsize // 8)
