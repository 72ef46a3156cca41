"""Warm-up of the kernels that only a replay needs."""

import numpy as np

from game.replay.schemas import SCHEMAS, TableId
from game.replay.tables import TableReader

_EMPTY_SAMPLE = bytes(1)


def warm_up_playback() -> None:
    schema = SCHEMAS[TableId.ZONES]
    reader = TableReader(schema, schema)
    reader.begin(_EMPTY_SAMPLE)
    reader.advance()
    reader.copy_to(np.zeros((schema.rows, len(schema.columns)), np.int64))
