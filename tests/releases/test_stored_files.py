"""Each folder here holds files as that release wrote them. They are never written again, and must always open."""

import tomllib
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from game.core.kernels import new_table
from game.planet.breaking.pieces import Piece
from game.replay.container import ChunkKind, chunks_of, read_chunk
from game.replay.contents import Geometry, decode
from game.replay.pieces import stored_pieces
from game.replay.recording import Recording
from game.replay.schemas import schemas_for
from game.server.app.cli import ServerParser
from game.server.expedition.saves import SavesOnDisk
from game.server.players.bans import bans_on_disk
from game.sim.expedition.inventory import Savings
from game.tuning.loading import load_rules
from game.view.window import open_settings
from netcode.security.identity import load_or_create
from tests.support.folders import copy_folder
from tests.support.scenes import TUNING

PUBLIC_KEY = bytes.fromhex("a0f45d73ed3881b9cb56011a15be68f32a12fa1355ef2db8e4e8df0b2168d022")


@pytest.fixture
def folder(tmp_path):
    return copy_folder(Path(__file__).with_name("0.1.0"), tmp_path)


def test_an_identity_keeps_its_key(folder):
    assert load_or_create(folder / "identity.json").public == PUBLIC_KEY


def test_saves_keep_their_crystals_and_upgrades(folder):
    with closing(SavesOnDisk(folder / "saves.sqlite3")) as saves:
        savings = saves.savings(PUBLIC_KEY)
    assert savings == Savings(4321, {"ricochet": 1, "skewer": 2, "homing": 3}, ["ricochet", "skewer"])
    assert savings.tiers.keys() <= load_rules().catalogue.upgrades.keys()


def test_bans_still_cover_the_same_people_and_addresses(folder):
    bans = bans_on_disk(folder / "bans.json", None)
    callers = (bytes(range(32)), "192.0.2.99"), (PUBLIC_KEY, "192.0.2.7"), (PUBLIC_KEY, "2001:db8::1")
    assert all(bans.cover(*caller) for caller in callers)
    assert not bans.cover(PUBLIC_KEY, "192.0.2.99")
    assert [ban.name for ban in bans.all] == ["Zoë", "2001:db8::1"]


def test_every_setting_keeps_its_name_and_value(folder):
    settings, stored = (
        open_settings(folder / "settings.toml"),
        tomllib.loads((folder / "settings.toml").read_text("utf-8")),
    )
    loaded = msgspec.json.decode(msgspec.json.encode(settings.current)) | {"version": 1}
    assert (settings.problem, settings.current.name) == ("", "Jürgen")
    assert {name: loaded[name] for name in stored} == stored


def test_every_config_key_keeps_its_name_and_value(folder):
    stored = tomllib.loads((folder / "config.toml").read_text("utf-8"))
    loaded = vars(ServerParser().resolve([f"--config={folder / 'config.toml'}"])) | {"version": 1}
    assert {name: loaded[name] for name in stored} == stored


@pytest.mark.parametrize("version", [1, 2])
def test_every_table_column_and_code_of_a_replay_is_still_read(folder, version):
    """A stored name that today's schemas lack would be read as zero, with no error."""

    def names(tables):
        columns = [(str(table), column) for table, schema in tables.items() for column in schema.columns]
        return {(table, column.name, code) for table, column in columns for code in ("", *column.codes)}

    with closing(Recording(folder / f"version_{version}.wfreplay")) as recording:
        assert names(recording.header.tables) - names(schemas_for(TUNING.species)) == set()


def test_every_column_and_kind_of_a_replays_pieces_is_still_read(folder):
    with (folder / "version_2.wfreplay").open("rb") as file:
        chunk = next(chunk for chunk in chunks_of(file) if chunk.kind == ChunkKind.PLANET)
        stored = decode(read_chunk(file, chunk), Geometry).pieces
    today = stored_pieces(new_table(Piece, 1))
    assert set(stored.columns) <= set(today.columns)
    assert set(stored.kinds) <= set(today.kinds)
