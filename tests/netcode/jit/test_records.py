from netcode.jit.records import Vector, new_table


class Inner:
    ready: bool
    weight: float


class Outer:
    place: Vector
    count: int
    inner: Inner


def test_a_row_reads_the_current_numbers_of_its_table_as_plain_ones():
    table = new_table(Outer, 3)
    row = table[1]
    table["count"], table["inner"]["ready"], table["inner"]["weight"] = (1, -(2**40), 3), (0, 1, 0), (0.5, 1.5, 2.5)
    values = row.count, row.inner.ready, row.inner.weight
    assert values == (-(2**40), True, 1.5)
    assert tuple(map(type, values)) == (int, bool, float)
