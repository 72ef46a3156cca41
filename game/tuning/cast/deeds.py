"""The deeds that are counted for each player, from which awards, records and feats follow."""

from typing import Annotated

import msgspec

from game.core.reading.structs import load
from game.tuning.cast.wardrobe import FOLDER
from game.tuning.files import Section

_Words = Annotated[str, msgspec.Meta(max_length=40)]


class Deed(Section, frozen=True):
    unit: Annotated[str, msgspec.Meta(max_length=8)] = ""
    is_best: bool = False
    record: _Words = ""
    award: _Words = ""
    reason: _Words = ""
    notable: Annotated[int, msgspec.Meta(ge=1)] = 1

    def text(self, amount: int) -> str:
        return f"{amount:,}{self.unit}"


class _Deeds(Section, frozen=True):
    deeds: dict[str, Deed]


DEEDS = load(FOLDER / "deeds.toml", _Deeds).deeds
