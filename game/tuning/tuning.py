"""All the tuning that the simulation uses. The server sends its own to each client."""

from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec

import assets
from game.core.kernels import new_row
from game.tuning.birds import BirdTuning
from game.tuning.files import Section, read_toml, validate
from game.tuning.match import MatchTuning
from game.tuning.movement import Movement
from game.tuning.rewind import Rewind
from game.tuning.skeleton import Skeleton
from game.tuning.species import SpeciesTable, species_table
from game.tuning.traversal import Traversal
from game.tuning.weapons import WeaponTable

FOLDER = assets.ROOT / "tuning"

T = TypeVar("T")
S = TypeVar("S", bound=msgspec.Struct)


class Tuning(Section, frozen=True):
    """One field for each file."""

    birds: BirdTuning
    match: MatchTuning
    movement: Movement
    rewind: Rewind
    skeleton: Skeleton
    species: SpeciesTable
    traversal: Traversal
    weapons: WeaponTable


def load_tuning(folder: Path = FOLDER) -> Tuning:
    files = [(file, folder / f"{file.name}.toml") for file in msgspec.structs.fields(Tuning)]
    return Tuning(**{file.name: validate_file(read_toml(path), file.type, path) for file, path in files})


def validate_file(data: dict[str, Any], schema: type[T], path: Path) -> T:
    return cast(T, species_table(data, str(path))) if schema is SpeciesTable else validate(data, schema, str(path))


def packed(section: S) -> S:
    """The same values as one record, which kernels can take. Text is left out and lists are padded with zeros.

    Numba freezes globals, so tuning is always an argument.
    """
    row = new_row(type(section))
    _fill(row, section)
    return row


def _fill(row: Any, section: msgspec.Struct) -> None:
    for name in row.dtype.names:
        value = getattr(section, name)
        if isinstance(value, msgspec.Struct):
            _fill(row[name], value)
        elif isinstance(value, list):
            for item_row, item in zip(row[name], value, strict=False):
                _fill(item_row, item)
        else:
            row[name] = value
