from typing import Annotated

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from netcode.jit.records import Bits, Vector, new_table, words_of
from netcode.replication.bits import read_bits, write_bits
from netcode.replication.delta import read_chain, read_row, write_chain, write_row
from netcode.replication.fields import fields_of


class Inner:
    flag: Annotated[int, Bits(1)]
    tilt: Annotated[int, Bits(6, signed=True)]


class Sample:
    x: Annotated[int, Bits(20, signed=True)]
    phase: Annotated[int, Bits(8)]
    inner: Inner
    mask: Annotated[int, Bits(32)]
    exact: Vector


FIELDS = fields_of(Sample)
BLANK = np.zeros(len(FIELDS), np.int64)
seeded = settings(derandomize=True, deadline=None)


def bounds(field):
    width = int(field.width)
    return (-(2 ** (width - 1)), 2 ** (width - 1) - 1) if field.signed else (0, 2**width - 1)


rows = st.tuples(*(st.integers(*bounds(field)) for field in FIELDS)).map(lambda row: np.array(row, np.int64))


def sent(buffer, bits):
    return np.frombuffer(buffer[: (bits + 7) // 8].tobytes(), np.uint8)


def size_of(row, baseline):
    return write_row(np.zeros(100, np.uint8), 0, FIELDS, np.array(row), np.array(baseline))


def test_the_field_table_follows_the_declaration():
    assert FIELDS["width"].tolist() == [20, 8, 1, 6, 32, 64, 64, 64]


def test_bits_go_lowest_first():
    buffer = np.full(2, 0xFF, np.uint8)
    end = write_bits(buffer, write_bits(buffer, 0, 0b101, 3), 0b1100110, 7)
    assert (end, buffer.tolist()) == (10, [0b00110101, 0b11])
    assert read_bits(sent(buffer, end), 3, 7) == (0b1100110, 10)


@seeded
@given(rows, rows)
def test_any_row_comes_back_against_any_baseline(row, baseline):
    buffer, decoded = np.zeros(100, np.uint8), BLANK.copy()
    bits = write_row(buffer, 0, FIELDS, row, baseline)
    assert read_row(sent(buffer, bits), 0, FIELDS, decoded, baseline) == bits
    assert decoded.tolist() == row.tolist()


def test_floats_arrive_bit_for_bit():
    table, buffer = new_table(Sample, 2), np.zeros(100, np.uint8)
    table[0].exact = 0.1, -1e-300, 89.99999999999999
    bits = write_row(buffer, 0, FIELDS, words_of(table)[0], BLANK)
    read_row(sent(buffer, bits), 0, FIELDS, words_of(table)[1], BLANK)
    assert table[1].exact.tolist() == [0.1, -1e-300, 89.99999999999999]


def test_small_changes_cost_few_bits():
    baseline = [500_000, 255, 0, 0, 0, 0, 0, 0]
    assert size_of(baseline, baseline) == 4  # the count alone
    assert size_of([500_100, *baseline[1:]], baseline) == 4 + 1 + 6 + 6  # changed, sign and size, 99 less its top bit
    assert size_of([500_000, 0, *baseline[2:]], baseline) == 4 + 2 + 4  # a phase that wraps has moved by one


@seeded
@given(st.binary(max_size=60))
def test_noise_decodes_within_the_field_widths(noise):
    decoded = np.zeros((4, len(FIELDS)), np.int64)
    count, _ = read_chain(np.frombuffer(noise, np.uint8), 0, FIELDS, decoded, BLANK)
    assert count <= 4
    for field, column in zip(FIELDS, decoded.T.tolist(), strict=True):
        assert bounds(field)[0] <= min(column) <= max(column) <= bounds(field)[1]


@seeded
@given(st.lists(rows, min_size=1, max_size=6), st.integers(1, 200))
def test_a_chain_holds_the_first_rows_that_fit(chain, room):
    buffer, decoded = np.zeros(room, np.uint8), np.zeros((6, len(FIELDS)), np.int64)
    bits = write_chain(buffer, 0, FIELDS, np.array(chain), np.arange(len(chain)), BLANK)
    count, end = read_chain(sent(buffer, bits), 0, FIELDS, decoded, BLANK)
    assert end == bits <= 8 * room
    assert count >= min(len(chain), room // 42)  # no row is longer than 41 bytes
    assert decoded[:count].tolist() == [row.tolist() for row in chain[:count]]
