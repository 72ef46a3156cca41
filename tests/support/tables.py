"""Looking through record tables."""

import numpy as np


def is_finite(table):
    """Whether every float in a table is, however deeply it lies."""
    if table.dtype.names:
        return all(is_finite(table[name]) for name in table.dtype.names)
    return table.dtype.kind != "f" or bool(np.isfinite(table).all())
