import ast
import json
import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.bench.__main__ import main
from tests.bench.targets import P_KEY, TARGETS, Target, Verdict, judge

FOLDER = Path(__file__).parent
IN_P = Target("cost", "at most", 3, in_p=True)


@pytest.mark.parametrize(
    ("target", "measured", "verdict"),
    [
        (Target("cost", "at most", 3), {"cost": 3}, Verdict.MET),
        (Target("cost", "at most", 3), {"cost": 3.01, P_KEY: 2}, Verdict.MISSED),
        (Target("cost", "under", 3), {"cost": 2.99}, Verdict.MET),
        (Target("cost", "under", 3), {"cost": 3}, Verdict.MISSED),
        (Target("cost", "at least", 3), {"cost": 3}, Verdict.MET),
        (Target("cost", "at least", 3), {"cost": 2.99}, Verdict.MISSED),
        (Target("cost", "at least", 3), {"cost": float("nan")}, Verdict.MISSED),
        (Target("cost", "at most", 3), {"other": 1}, Verdict.NOT_JUDGED),
        (IN_P, {"cost": 5, P_KEY: 2}, Verdict.MET),
        (IN_P, {"cost": 2, P_KEY: 0.5}, Verdict.MISSED),
        (IN_P, {"cost": 0}, Verdict.NOT_JUDGED),
        (IN_P, {"cost": 0, P_KEY: 0}, Verdict.NOT_JUDGED),
    ],
)
def test_a_figure_is_judged_by_its_target(target, measured, verdict):
    assert judge(target, measured)[0] == verdict


@pytest.mark.parametrize(("draw_calls", "flags", "status"), [(61, ["--check"], 1), (60, ["--check"], 0), (61, [], 0)])
def test_check_names_what_is_missed_or_not_judged_and_ends_with_the_json(
    monkeypatch, capsys, draw_calls, flags, status
):
    measured = {"draw_calls": draw_calls, "cpu_ms_32": 0.1}
    monkeypatch.setitem(sys.modules, "tests.bench.client", SimpleNamespace(run=lambda quick: measured))
    assert main(["client", *flags]) == status
    lines = capsys.readouterr().out.splitlines()
    assert json.loads(lines[-1]) == measured
    assert ("MISSED      draw_calls at most 60: 61" in lines) == bool(status)
    assert ("NOT JUDGED  cpu_ms_32 at most 4 P: this run has no P" in lines) == bool(flags)
    assert ("NOT JUDGED  culling_gain at least 2: this run has no such figure" in lines) == bool(flags)


def keys_written_by(name):
    """A pattern for the keys that a benchmark's source puts in dicts. An f-string's gap takes one of its literals."""
    paths = [
        *FOLDER.glob(f"{name}*.py"),
        *FOLDER.glob(f"../support/drills/{name}*.py"),
        *[FOLDER / "birds.py"] * (name == "ai"),
        *[FOLDER / "weapon_roles.py"] * (name == "balance"),
        *[FOLDER / "boss.py"] * (name == "coop"),
        *[FOLDER / "by_biome.py"] * (name in ("ai", "rounds")),
    ]
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))]
    literals = {str(node.value) for node in nodes if isinstance(node, ast.Constant)}
    gap = f"(?:{'|'.join(literal for literal in literals if re.fullmatch('[a-z0-9_]+', literal))})"
    keys = [key for node in nodes if isinstance(node, ast.Dict) for key in node.keys]
    keys += [node.key for node in nodes if isinstance(node, ast.DictComp)]
    keys += [node.slice for node in nodes if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)]
    pieces = [getattr(key, "values", [key]) for key in keys if isinstance(key, ast.Constant | ast.JoinedStr)]
    return "|".join(
        "".join(re.escape(str(piece.value)) if isinstance(piece, ast.Constant) else gap for piece in key)
        for key in pieces
    )


@pytest.mark.parametrize("name", TARGETS)
def test_each_target_has_a_key_that_its_benchmark_writes(name):
    written = keys_written_by(name)
    for key in [target.key for target in TARGETS[name]] + [P_KEY] * (name == "server"):
        assert re.fullmatch(written, key), key
        assert not re.fullmatch(written, key + "x"), key
