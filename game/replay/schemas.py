"""The schemas of the tables that this release records, and converts a recording's tables to when it reads.

A recording's columns and codes are matched by name. A column is named after its field and a code after its enum's
member, unless `_STORED_NAMES` says otherwise, so a field that is renamed needs a row there.
"""

from enum import IntEnum, StrEnum
from functools import partial
from typing import Annotated

from msgspec import msgpack
from msgspec.structs import replace

from game.core.kernels import Bits
from game.protocol import events
from game.replay.config_codec import unpack_config
from game.replay.tables import Column, Schema, columns_of
from game.sim import net_state
from game.sim.birds import sample
from game.sim.boss import sample as boss
from game.sim.events import EventFlag, EventKind
from game.sim.expedition.pickups import MAX_PICKUPS, Loot
from game.sim.limits import FLOCK_SIZE, MAX_CHARACTERS, MAX_EVENTS, MAX_FLOCKS, MAX_SEATS, MAX_ZONES, TICK_RATE
from game.sim.net_state import Action, MoveMode, NetState, PinPhase, PowerPhase, Signal, Trick
from game.sim.rules.zone_state import FULL_PROGRESS, Zone
from game.tuning.npcs.elites import Suit
from game.tuning.species import SpeciesTable
from game.tuning.traversal import MoveKind
from game.tuning.tuning import Tuning
from game.tuning.weapons import WeaponTable

SEGMENT_TICKS = 2 * TICK_RATE  # from one keyframe to the next
PICKUP_STEPS = 128  # in a metre
EXTRACTION_STEPS = 255

_STORED_NAMES = {"generation": "life", "extraction": "errand", "flags": "marks"}


class SeatSample:
    """What a player's HUD shows and their net state lacks."""

    dead_ticks: Annotated[int, Bits(32)]
    shield: Annotated[int, Bits(32)]
    health: Annotated[int, Bits(32)]
    spent: Annotated[int, Bits(32)]  # rounds gone from the weapon in hand
    extraction: Annotated[int, Bits(8)]
    cargo: Annotated[int, Bits(32)]
    aboard: Annotated[int, Bits(1)]


class PickupSample:
    value: Annotated[int, Bits(32)]
    x: Annotated[int, Bits(18, signed=True)]
    y: Annotated[int, Bits(18, signed=True)]
    z: Annotated[int, Bits(18, signed=True)]
    kind: Annotated[int, Bits(3)]
    expires: Annotated[int, Bits(32)]  # ticks after the round's first; 0 if it never does


class TableId(StrEnum):
    """The name of a table in a recording."""

    CHARACTERS = "figures"
    FLOCKS = "flocks"
    BOSS = "boss"
    ZONES = "zones"
    SEATS = "seats"
    PICKUPS = "pickups"
    EVENTS = "events"


_columns = partial(columns_of, stored_names=_STORED_NAMES)


def _direction_steps(bits: int) -> int:
    return (1 << bits - 1) - 1


def _net_states() -> list[Column]:
    return _columns(
        NetState,
        steps={
            "x y z grip_x grip_y grip_z": net_state.POSITION_STEPS,
            "velocity_x velocity_y velocity_z jolt_x jolt_y jolt_z": net_state.VELOCITY_STEPS,
            "look_u look_v inward_u inward_v lane_u lane_v": _direction_steps(net_state.DIRECTION_BITS),
            "gait action_progress progress power_progress": net_state.PHASE_STEPS,
            "airborne landing flinch crouch aiming lean prone revival supine struggle": net_state.BLEND_STEPS,
            "left_twist right_twist pivot reach_lag pull_lag_x pull_lag_y pull_lag_z": net_state.SWING_STEPS,
            "vitality": net_state.VITALITY_STEPS,
            "cargo": 10,  # the first release stored it in tens, which is therefore its unit
        },
        paces={
            "x y z": 2 * net_state.POSITION_STEPS,
            "gait action_progress progress": 32,
            "look_u look_v": 64,
            "pivot reach_lag": 32,
        },
        codes={
            "action": Action,
            "mode": MoveMode,
            "signal": Signal,
            "move": MoveKind,
            "suit": Suit,
            "power": PowerPhase,
            "pinned": PinPhase,
            "trick": Trick,
        },
    )


def schemas_for(species: SpeciesTable) -> dict[TableId, Schema]:
    """`SCHEMAS`, with the species' names as the codes of the `archetype` column."""
    characters, codes = SCHEMAS[TableId.CHARACTERS], species.archetypes
    columns = [replace(column, codes=codes) if column.name == "archetype" else column for column in characters.columns]
    return SCHEMAS | {TableId.CHARACTERS: replace(characters, columns=columns)}


def unpack_tuning(data: bytes, current: Tuning) -> Tuning:
    """The first release stored each species under its name, and not as a row."""
    # A stored weapon takes what it lacks from today's in its place, and a host's own sixth must not gain an orbit.
    earthbound = [weapon for weapon in current.weapons.weapons if not weapon.bullet.orbit.lane]
    tuning = unpack_config(data, replace(current, weapons=WeaponTable(earthbound or current.weapons.weapons)))
    match msgpack.decode(data):
        case {"species": {"grunt": grunt, "droid": droid}}:
            stored, rows = {"grunt": grunt, "droid": droid}, tuning.species.rows
            rows = [replace(unpack_config(msgpack.encode(stored.get(row.name)), row), name=row.name) for row in rows]
            return replace(tuning, species=replace(tuning.species, rows=rows))
    return tuning


def _flocks() -> list[Column]:
    steps = {"x y z": sample.CENTRE_STEPS, "heading_u heading_v": _direction_steps(sample.HEADING_BITS)}
    columns = _columns(sample.RackSample, "rack.", steps, paces={"x y z": sample.CENTRE_STEPS})
    steps, paces = {"x y z": sample.OFFSET_STEPS}, {"x y z": 2 * sample.OFFSET_STEPS}
    for number in range(FLOCK_SIZE):
        columns += _columns(sample.BirdSample, f"bird{number}.", steps, paces, codes={"flight": sample.BirdFlight})
    return columns


def _boss() -> list[Column]:
    steps = {
        "x y z": boss.CENTRE_STEPS,
        "rotation_x rotation_y rotation_z rotation_w": boss.ROTATION_STEPS,
        "heading_u heading_v": _direction_steps(boss.HEADING_BITS),
        "mark_x mark_y mark_z": boss.MARK_STEPS,
        "progress opening wings daze": boss.FRACTION_STEPS,
        "orbit": boss.ORBIT_STEPS,
        "radius": boss.RADIUS_STEPS,
    }
    paces = {"x y z": 4 * boss.CENTRE_STEPS, "orbit": boss.ORBIT_STEPS}
    return _columns(boss.BossSample, steps=steps, paces=paces, codes={"stance": boss.Stance})


def _events() -> list[Column]:
    steps = {
        "x y z": events.POSITION_STEPS,
        "direction_u direction_v": _direction_steps(events.DIRECTION_BITS),
        "amount": events.AMOUNT_STEPS,
    }
    codes: dict[str, type[IntEnum]] = {"kind": EventKind, "flags": EventFlag, "suit": Suit}
    wire = _columns(events.WireEvent, steps=steps, codes=codes, flags=["flags"])
    return [Column("tick", 16), *wire]  # counted from the start of its segment


_SEATS = _columns(SeatSample, steps={"extraction": EXTRACTION_STEPS}, paces={"dead_ticks": 8})
_PICKUPS = _columns(PickupSample, steps={"x y z": PICKUP_STEPS}, codes={"kind": Loot})
SCHEMAS = {
    # Every tick, since between samples further apart a jump or a landing is centimetres out.
    TableId.CHARACTERS: Schema(MAX_CHARACTERS, 1, _net_states()),
    TableId.FLOCKS: Schema(MAX_FLOCKS, 4, _flocks()),
    TableId.BOSS: Schema(1, 2, _boss()),
    TableId.ZONES: Schema(MAX_ZONES, 2, _columns(Zone, steps={"progress": FULL_PROGRESS}, paces={"progress": 50_000})),
    TableId.SEATS: Schema(MAX_SEATS, 4, _SEATS),
    TableId.PICKUPS: Schema(MAX_PICKUPS, 6, _PICKUPS),
    TableId.EVENTS: Schema(MAX_EVENTS, 1, _events()),
}
