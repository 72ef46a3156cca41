"""Which NPCs a planet holds, from garrison.toml, checked against the weapons, species and profiles that it names."""

from typing import Annotated

import msgspec
from msgspec.structs import replace

from ai.profiles import load_profile, profile_names
from game.core.reading.nodes import Node
from game.core.reading.words import matching
from game.sim.net_state import is_npc
from game.tuning.files import Count, NonNegative, Section
from game.tuning.loading import FOLDER
from game.tuning.overrides import Overrides
from game.tuning.species import SpeciesTable
from game.tuning.weapons import WeaponTable


class GarrisonSize(Section, frozen=True):
    seats: Count
    npcs: Count  # on the whole planet


class Troop(Section, frozen=True):
    species: str
    weapons: Annotated[list[str], msgspec.Meta(min_length=1)]
    guards: bool = False
    resident: bool = True
    cost: Annotated[float, msgspec.Meta(ge=0.1, le=1000)] = 1.0
    weight: NonNegative = 1.0
    from_danger: NonNegative = 0.0


class Garrison(Section, frozen=True):
    sizes: Annotated[list[GarrisonSize], msgspec.Meta(min_length=1)]
    replace_seconds: NonNegative
    unseen_distance: NonNegative
    troops: Annotated[list[Troop], msgspec.Meta(min_length=1)]


def load_garrison(overrides: Overrides) -> Garrison:
    """The troops come back with each name spelt as in its own file."""
    garrison, troops = overrides.load("garrison", Garrison), []
    rows = overrides.load("species", SpeciesTable).rows
    species = {row.name: row for archetype, row in enumerate(rows) if is_npc(archetype)}
    weapons = [weapon.name for weapon in overrides.load("weapons", WeaponTable).weapons]
    for troop, typed in zip(garrison.troops, overrides.tree("garrison")["troops"].items, strict=True):
        if (name := matching(troop.species, species)) is None:
            raise typed["species"].mistake(f"`species` must be one of {', '.join(species)}.")
        if (profile := species[name].ai_profile or name) not in profile_names():
            table = overrides.tree("species")[name]
            culprit = table["ai_profile"] if species[name].ai_profile else table
            raise culprit.mistake(f"`{name}` needs an `ai_profile` that is one of {', '.join(profile_names())}.")
        load_profile(profile)
        carried = [_weapon(weapon, weapons, typed["weapons"], overrides) for weapon in troop.weapons]
        troops.append(replace(troop, species=name, weapons=carried))
    return replace(garrison, troops=troops)


def _weapon(wanted: str, weapons: list[str], mention: Node, overrides: Overrides) -> str:
    if name := matching(wanted, set(weapons)):
        return name
    own_weapons = overrides.tree("weapons")["weapons"]
    if mention.line.file.parent == FOLDER != own_weapons.line.file.parent:
        raise own_weapons.mistake(
            f"These weapons lack `{wanted}`, which NPCs carry. Keep a weapon of that name, or copy "
            f"{mention.line.file} into this folder and give its troops your own."
        )
    raise mention.mistake(f"There is no weapon called `{wanted}`. Write one of {', '.join(weapons)}.")
