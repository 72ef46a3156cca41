import errno
import json
from unittest.mock import patch

import pytest

from game.client.app.logbook import Logbook
from game.client.background import at_once
from game.protocol.cast import Deeds
from game.tuning.cast.deeds import DEEDS
from game.tuning.cast.wardrobe import HATS


@pytest.fixture
def path(tmp_path):
    return tmp_path / "logbook.json"


def planet(logbook, **deeds):
    logbook.begin_planet()
    logbook.note([Deeds(deeds, deeds)])
    return logbook


def test_every_feat_is_of_a_deed_that_can_add_up_as_it_says():
    assert all(hat.at_once or not DEEDS[hat.deed].is_best for hat in HATS.values())


def test_planets_add_up_to_a_hat_and_the_best_is_the_record_across_runs(path):
    planet(Logbook(path), birds=60, kills=6, longest_shot=40).close()
    logbook = planet(Logbook(path), birds=39, kills=7, longest_shot=30)
    assert (logbook.broken, logbook.new_hats) == ({"kills": 6}, [])
    assert [logbook.progress(hat) for hat in ("nest", "flamingo")] == [99, 7]
    logbook.note([Deeds({"birds": 40, "kills": 10}, {"birds": 1, "kills": 3})])
    assert (logbook.broken, logbook.new_hats) == ({"kills": 6}, ["nest", "flamingo"])
    logbook.save_if_due(0.0)
    logbook.close()
    again = Logbook(path)
    assert (again.record("birds"), again.total("birds"), again.total("longest_shot")) == (60, 100, 0)
    assert (again.has_earned("nest"), again.has_earned("cake"), again.new_hats) == (True, False, [])


def test_a_hat_is_on_disk_at_once_and_other_deeds_within_seconds(path):
    logbook = Logbook(path, at_once)
    for now, deeds, stored in (0, {"birds": 1}, 1), (1, {"birds": 1}, 1), (2, {"won": 1}, 2), (8, {"birds": 1}, 3):
        planet(logbook, **deeds).save_if_due(now)
        assert Logbook(path).total("birds") == stored


def test_a_full_disk_is_named_and_loses_nothing(path):
    logbook = planet(Logbook(path, at_once), won=1)
    with patch("os.fsync", side_effect=OSError(errno.ENOSPC, "")):
        logbook.save_if_due(0.0)
    assert "the disk is full" in logbook.problem
    logbook.save_if_due(10.0)
    assert (logbook.problem, Logbook(path).has_earned("cake")) == ("", True)


@pytest.mark.parametrize("damage", [b"", b"[]", b'{"version": 1, "records": {"won": -1}}', b'{"\xff": 1', b"[" * 9999])
def test_a_damaged_file_is_kept_beside_a_new_one(path, damage):
    for number in (1, 2):
        path.write_bytes(damage)
        logbook = planet(Logbook(path), birds=3)
        logbook.close()
        kept = path.with_name(f"logbook-damaged-{number}.json")
        assert (kept.read_bytes(), Logbook(path).total("birds")) == (damage, 3)
        assert str(kept) in logbook.problem


def test_a_newer_file_is_never_written_and_unknown_hats_and_deeds_are_kept(path):
    path.write_text(newer := '{"version": 2, "records": []}')
    logbook = planet(Logbook(path), won=1)
    logbook.close()
    assert (path.read_text(), "newer version" in logbook.problem) == (newer, True)

    stored = {"version": 1, "records": {"riddles": 2}, "totals": {"riddles": 5}, "hats": ["fez"]}
    path.write_text(json.dumps(stored), "utf-8-sig")
    planet(Logbook(path), won=1, nonsense=4).close()
    added = {"records": {"riddles": 2, "won": 1}, "totals": {"riddles": 5, "won": 1}, "hats": ["fez", "cake"]}
    assert json.loads(path.read_text()) == stored | added
