"""All the tuning that the simulation uses. The server sends its own to each client."""

from functools import cached_property
from typing import Annotated, Any, TypeVar

import msgspec

from game.core.kernels import ArrayLayout, new_row
from game.tuning.birds import BirdTuning
from game.tuning.body import Body, fit_body
from game.tuning.files import Section
from game.tuning.match import MatchTuning
from game.tuning.movement import Movement
from game.tuning.npcs.elites import Elites
from game.tuning.rewind import Rewind
from game.tuning.skeleton import Skeleton
from game.tuning.species import MAX_SPECIES, SpeciesTable
from game.tuning.surfaces import Surfaces
from game.tuning.traversal import Traversal
from game.tuning.weapons import MAX_WEAPONS, HitShape, WeaponTable

S = TypeVar("S", bound=msgspec.Struct)


class _Derived:
    """Fields that `packed` gives to kernels, but that are worked out, and so are neither sent nor stored."""

    __slots__ = ()
    bodies: Annotated[list[Body], ArrayLayout(Body, (MAX_SPECIES,))]
    rewound: Annotated[tuple[bool, ...], ArrayLayout("u1", (MAX_WEAPONS,))]


class Tuning(Section, _Derived, frozen=True, dict=True):
    """One field for each file."""

    birds: BirdTuning
    elites: Elites
    match: MatchTuning
    movement: Movement
    rewind: Rewind
    skeleton: Skeleton
    species: SpeciesTable
    surfaces: Surfaces
    traversal: Traversal
    weapons: WeaponTable

    @cached_property
    def bodies(self) -> list[Body]:  # type: ignore[override]
        """One for every number that fits `archetype`."""
        wanted = [self.species.of(archetype).body for archetype in range(MAX_SPECIES)]
        fitted = {proportions: fit_body(proportions, self.movement, self.skeleton) for proportions in set(wanted)}
        return [fitted[proportions] for proportions in wanted]

    @cached_property
    def rewound(self) -> tuple[bool, ...]:  # type: ignore[override]
        """Whether each weapon is lag compensated. Slow bullets and orbits are not, so that they can be dodged."""
        weapons, fast = self.weapons.weapons, self.rewind.fast_bullet_speed
        rewound = tuple(
            weapon.shape == HitShape.BLADE or (weapon.bullet.speed >= fast and not weapon.bullet.orbit.lane)
            for weapon in weapons
        )
        return rewound + (False,) * (MAX_WEAPONS - len(weapons))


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
            for index, item in enumerate(value):
                if index and item is value[0]:  # most bodies are the same, and filling one is slow
                    row[name][index] = row[name][0]
                else:
                    _fill(row[name][index], item)
        else:
            row[name] = value
