"""Omens: one file each in assets/planets/omens, and which of them a planet gets."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from msgspec.structs import replace

import assets
from game.core.errors import BadSettings
from game.core.reading.folders import names_in
from game.core.reading.structs import convert
from game.core.reading.toml_file import read_toml
from game.core.reading.words import matching, suggestion
from game.planet.biome import load_biome
from game.planet.planet import PlanetSpec
from game.planet.rng import Rng
from game.tuning.modifiers import MAX_OMENS, Modifiers, Omen
from game.tuning.weapons import WeaponTable

FOLDER = assets.ROOT / "planets" / "omens"

_MOST_DRAWN = 4
_CHANCE_OF_ANOTHER = 1 / 3  # so that the planets on offer differ in their stakes


def omen_names() -> list[str]:
    return names_in(FOLDER)


def omen_path(name: str) -> Path:
    return FOLDER / f"{name}.toml"


def load_omen(name: str) -> Omen:
    file = read_toml(omen_path(name))
    omen, names, others = convert(file, Omen, name=name), omen_names(), []
    for typed in omen.never_with:
        if (other := matching(typed, names)) is None:
            raise file["never_with"].mistake(f"There is no omen called `{typed}`. {suggestion(typed, names)}")
        others.append(other)
    if not omen.title:  # cleaning has left nothing of it
        raise file["title"].mistake("`title` must have at least 1 letter that can be shown.")
    if not omen.changed_keys():
        raise file.mistake("This omen changes nothing. Give it a key such as `gravity = 0.5`.")
    return replace(omen, never_with=tuple(others))


def modifiers_of(spec: PlanetSpec) -> Modifiers:
    """The twist of the planet's biome, together with its omens."""
    return load_biome(spec.biome).twist.combined(spec.omens)


def contradict(first: Omen, second: Omen) -> bool:
    """Two changes to one value would cancel each other, or go too far."""
    declared = first.name in second.never_with or second.name in first.never_with
    return declared or bool(first.changed_keys() & second.changed_keys())


@dataclass(frozen=True)
class OmenDeck:
    """The omens that a host allows. The empty deck gives none."""

    pool: tuple[Omen, ...] = ()  # drawn from at random
    fixed: tuple[Omen, ...] = ()  # on every planet

    @staticmethod
    def of(pool: Sequence[str] | None, fixed: Sequence[str], weapons: WeaponTable) -> "OmenDeck":
        """The names are as a host typed them. A `pool` of None is every omen that the host's weapons allow."""
        omens, models = {name: load_omen(name) for name in omen_names()}, {weapon.model for weapon in weapons.weapons}
        usable = [name for name, omen in omens.items() if not omen.weapons or models & set(omen.weapons)]

        def chosen(key: str, typed_names: Sequence[str]) -> tuple[Omen, ...]:
            names = []
            for typed in typed_names:
                if (name := matching(typed, omens)) is None:
                    raise BadSettings(f"`{key}` names `{typed}`, which is no omen. {suggestion(typed, omens)}")
                if name not in usable:
                    raise BadSettings(f"`{key}` names `{name}`, but the tuning has none of the weapons that it allows.")
                names.append(name)
            return tuple(omens[name] for name in dict.fromkeys(names))

        deck = OmenDeck(chosen("omens", usable if pool is None else pool), chosen("fixed_omens", fixed))
        if len(deck.fixed) > MAX_OMENS:
            raise BadSettings(f"`fixed_omens` names {len(deck.fixed)} omens, and a planet has {MAX_OMENS} at most.")
        for index, omen in enumerate(deck.fixed):
            if other := next((other for other in deck.fixed[:index] if contradict(omen, other)), None):
                raise BadSettings(f"`fixed_omens` names `{other.name}` and `{omen.name}`, which contradict. Drop one.")
        return deck

    def dealt(self, spec: PlanetSpec, planet_number: int) -> PlanetSpec:
        """`spec`, with the omens that it has as that planet of an expedition. The first is 1, and draws none."""
        if spec.practice:
            return spec
        rng, omens = Rng(spec.seed).about("omens"), list(self.fixed)
        another = planet_number > 1 and bool(rng.about("count").between(0.0, 1.0, 1)[0] < _CHANCE_OF_ANOTHER)
        wanted = min(len(omens) + min(planet_number - 1 + another, _MOST_DRAWN), MAX_OMENS)
        twisted = load_biome(spec.biome).twist.changed_keys()
        for index in np.argsort(rng.between(0.0, 1.0, len(self.pool)), kind="stable").tolist():
            omen = self.pool[index]
            fits = not (omen.changed_keys() & twisted or any(contradict(omen, other) for other in omens))
            if fits and len(omens) < wanted:
                omens.append(omen)
        return replace(spec, omens=tuple(omens))
