"""Tables and tuning that were stored by one release, and are read by another."""

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from game.replay.config_codec import pack_config, unpack_config
from game.replay.container import Damaged
from game.replay.schemas import unpack_tuning
from game.replay.tables import Column, Schema, TableReader, TableWriter
from game.tuning.weapons import FireMode
from tests.support.scenes import TUNING
from tests.support.stepper import RULES

X = Column("x", 12, signed=True, steps=4.0, pace=100)
MODE = Column("mode", 2, codes={"walk": 0, "fly": 1, "swim": 2})
MARKS = Column("marks", 3, codes={"hot": 1, "wet": 2, "odd": 4}, flags=True)
OLD = Schema(3, 1, [X, MODE, Column("dropped_since", 8), MARKS])


def through(samples, wanted, highest={}):  # noqa: B006
    writer, reader, read = TableWriter(OLD, len(samples)), TableReader(OLD, wanted, highest), []
    for rows in samples:
        writer.add(np.array(rows, np.int64))
    reader.begin(writer.take())
    for _ in samples:
        read.append(np.zeros((wanted.rows, len(wanted.columns)), np.int64))
        reader.advance()
        reader.copy_to(read[-1])
    return [rows.tolist() for rows in read]


ROW = st.tuples(st.integers(-2048, 2047) | st.integers(1990, 2047), st.integers(0, 2), st.integers(0, 255), st.just(5))


@settings(max_examples=60, deadline=None)
@given(st.lists(st.lists(ROW.map(list), min_size=3, max_size=3), min_size=1, max_size=8))
def test_samples_come_back_exactly(samples):
    assert through(samples, OLD) == samples


def test_a_steady_motion_costs_a_bit_a_sample():
    writer = TableWriter(OLD, 800)
    for tick in range(800):
        writer.add(np.array([[2 * tick, 0, 0, 0]] * 3, np.int64))
    assert len(writer.take()) < 800 / 8 + 12


def test_fields_may_be_added_removed_moved_and_given_other_units_and_codes():
    new = Schema(
        4,
        1,
        [
            Column("added_since", 8),
            Column("marks", 4, codes={"new": 1, "wet": 4, "hot": 8}, flags=True),
            Column("mode", 3, codes={"still": 0, "walk": 1, "crawl": 2, "fly": 5}),
            Column("x", 14, signed=True, steps=64.0),
        ],
    )
    stored = [[10, 0, 77, 1], [-3, 1, 77, 7], [2000, 2, 77, 2]]
    assert through([stored], new) == [[[0, 8, 1, 160], [0, 12, 5, -48], [0, 4, 0, 8191], [0, 0, 0, 0]]]


def test_an_index_is_held_within_what_it_indexes():
    assert through([[[0, 0, 200, 0]] * 3], OLD, {"dropped_since": 4})[0][0] == [0, 0, 4, 0]


def test_a_table_that_ends_early_is_damaged():
    reader = TableReader(OLD, OLD)
    reader.begin(b"\xff")
    with pytest.raises(Damaged):
        reader.advance()


def test_tuning_and_rules_come_back_whatever_todays_are():
    today = replace(
        TUNING,
        weapons=replace(TUNING.weapons, weapons=TUNING.weapons.weapons[1:2]),
        movement=replace(TUNING.movement, air=replace(TUNING.movement.air, gravity=3.0)),
    )
    kite = RULES.catalogue.pairs["kite"]
    upgrades = {key: RULES.catalogue.upgrades[key] for key in kite.of}
    catalogue = replace(RULES.catalogue, upgrades=upgrades, pairs={"kite": kite})
    assert unpack_config(pack_config(TUNING), today) == TUNING
    assert unpack_config(pack_config(RULES), replace(RULES, catalogue=catalogue)) == RULES


def test_a_value_that_is_missing_unknown_or_no_longer_allowed_gives_way_to_todays_alone():
    tree = msgspec.msgpack.decode(pack_config(TUNING))
    del tree["birds"], tree["rewind"]["lead_seconds"]
    tree["rewind"] |= {"retired": 1.0, "max_age_seconds": 50.0, "max_acceleration": float("nan"), "max_root_error": 9.0}
    tree["weapons"]["weapons"][0] |= {"mode": "automatic", "model": "retired"}
    revived = unpack_config(msgspec.msgpack.encode(tree), TUNING)
    assert revived.birds == TUNING.birds
    assert revived.rewind == replace(TUNING.rewind, max_root_error=9.0)
    assert revived.weapons.weapons[0] == replace(TUNING.weapons.weapons[0], mode=FireMode.AUTOMATIC)


def test_a_hosts_own_sixth_weapon_from_before_orbits_does_not_gain_one():
    tree = msgspec.msgpack.decode(pack_config(TUNING))
    assert unpack_tuning(msgspec.msgpack.encode(tree), TUNING) == TUNING
    del tree["weapons"]["weapons"][5]["bullet"]["orbit"]
    assert unpack_tuning(msgspec.msgpack.encode(tree), TUNING).weapons.weapons[5].bullet.orbit.lane == 0.0
