"""Making record tables, and looking through them."""

import numpy as np

from game.core.kernels import new_table


def rows(declaration, *records):
    table = new_table(declaration, len(records))
    for row, fields in zip(table, records, strict=True):
        for name, value in fields.items():
            row[name] = value
    return table


def is_finite(table):
    """Whether every float in a table is, however deeply it lies."""
    if table.dtype.names:
        return all(is_finite(table[name]) for name in table.dtype.names)
    return table.dtype.kind != "f" or bool(np.isfinite(table).all())
