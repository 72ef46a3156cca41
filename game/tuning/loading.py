"""Loads the tuning files as they are shipped. No kernel imports this, so an edit to a reader compiles nothing."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

import msgspec

import assets
from game.core.reading.nodes import Node
from game.core.reading.structs import convert, load
from game.core.reading.toml_file import read_toml
from game.core.reading.words import snake_case
from game.tuning.camera import CameraSettings
from game.tuning.danger import DangerRules
from game.tuning.expedition import ExpeditionRules, Rules
from game.tuning.npcs.boss import BossRules
from game.tuning.species import BUILT_IN, MAX_SPECIES, Species, SpeciesTable
from game.tuning.tuning import Tuning
from game.tuning.upgrades import UpgradeTable
from game.tuning.watching import WatchSettings

FOLDER = assets.ROOT / "tuning"

T = TypeVar("T")


def load_tuning(folder: Path = FOLDER) -> Tuning:
    files = msgspec.structs.fields(Tuning)
    return Tuning(**{file.name: convert_file(read_toml(folder / f"{file.name}.toml"), file.type) for file in files})


def load_rules(folder: Path = FOLDER) -> Rules:
    return Rules(
        load(folder / "expedition.toml", ExpeditionRules),
        load(folder / "upgrades.toml", UpgradeTable),
        load(folder / "danger.toml", DangerRules),
        load(folder / "boss.toml", BossRules),
    )


def load_camera_settings(path: Path = FOLDER / "camera.toml") -> CameraSettings:
    return load(path, CameraSettings)


@cache
def load_watch_settings() -> WatchSettings:
    return load(FOLDER / "watching.toml", WatchSettings)


def convert_file(file: Node, schema: type[T]) -> T:
    return cast(T, _species_table(file)) if schema is SpeciesTable else convert(file, schema)


def _species_table(file: Node) -> SpeciesTable:
    """In the file, each species is a table under its own name."""
    values, rows = {}, list(BUILT_IN)
    for key, entry in file.entries.items():
        if not isinstance(entry.checked().content, dict):
            values[key] = entry
        elif any(row.name == key for row in BUILT_IN):
            raise entry.mistake(f"No species may be called `{key}`, which the game uses. Choose another name.")
        else:
            rows.append(convert(entry, Species, entry.key, name=snake_case(entry.key)))
    if len(rows) > MAX_SPECIES:
        raise file.mistake(f"There may be at most {MAX_SPECIES - len(BUILT_IN)} species.")
    return convert(replace(file, content=values), SpeciesTable, rows=rows)
