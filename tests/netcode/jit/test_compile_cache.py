import os
import subprocess
import sys

import pytest

import assets
from netcode.cache import FOLDER_VARIABLE, SHIPPED_VARIABLE
from netcode.jit.compile_cache import source_digest

CALLER = """
from netcode.jit.decorators import kernel
from toy.middle import doubled

@kernel
def answer():
    return doubled() + 1

print(answer(), sum(answer.stats.cache_hits.values()))
"""
MIDDLE = """
from netcode.jit.decorators import inline
from toy import (
    constants,
)

@inline
def doubled():
    return 2 * constants.VALUE
"""


def toy_project(folder):
    (folder / "toy").mkdir()
    for name, text in {"__init__": "", "caller": CALLER, "middle": MIDDLE, "constants": "VALUE = 10"}.items():
        (folder / "toy" / f"{name}.py").write_text(text)


def run(folder, cache, **variables):
    """The kernel's answer, and whether it came from the cache."""
    environment = os.environ | {FOLDER_VARIABLE: str(cache), "PYTHONPATH": str(assets.ROOT.parent)}
    command = [sys.executable, "-B", "-c", "import toy.caller"]
    return subprocess.run(
        command, cwd=folder, env=environment | variables, capture_output=True, text=True, check=True
    ).stdout.split()


def test_a_constant_two_imports_away_is_never_served_stale(tmp_path):
    toy_project(tmp_path)
    assert run(tmp_path, tmp_path / "cache") == ["21", "0"]
    assert run(tmp_path, tmp_path / "cache") == ["21", "1"]
    (tmp_path / "toy" / "constants.py").write_text("VALUE = 20")
    assert run(tmp_path, tmp_path / "cache") == ["41", "0"]


def test_a_cache_folder_that_cannot_be_made_is_no_obstacle(tmp_path):
    toy_project(tmp_path)
    (tmp_path / "a file").touch()
    assert run(tmp_path, tmp_path / "a file" / "cache") == ["21", "0"]


def test_a_library_installed_beside_the_project_is_no_part_of_the_key(tmp_path):
    digests = []
    for place in (tmp_path / "checkout", tmp_path / "site-packages"):
        (place / "toy").mkdir(parents=True)
        (place / "toy" / "kernels.py").write_text("import numpy")
        if place.name == "site-packages":
            (place / "numpy.py").write_text("VERSION = 2")
        digests.append(source_digest(str(place / "toy" / "kernels.py"), "toy.kernels"))
    assert digests[0] == digests[1]


@pytest.mark.parametrize("damage", [lambda _: b"", lambda data: data[:2000] + bytes(512) + data[2512:]])
def test_a_damaged_kernel_is_compiled_again_and_then_kept(tmp_path, damage):
    toy_project(tmp_path)
    run(tmp_path, tmp_path / "cache")
    for file in (tmp_path / "cache" / "kernels").iterdir():
        file.write_bytes(damage(file.read_bytes()))
    assert run(tmp_path, tmp_path / "cache") == ["21", "0"]
    assert run(tmp_path, tmp_path / "cache") == ["21", "1"]


def test_a_shipped_cache_serves_a_copy_elsewhere_but_not_another_processor(tmp_path):
    built, moved, own = tmp_path / "built", tmp_path / "Zoë's stick", tmp_path / "own"
    built.mkdir()
    toy_project(built)
    run(built, built / "cache", NUMBA_CPU_NAME="generic")
    built.rename(moved)
    shipped = {SHIPPED_VARIABLE: str(moved / "cache")}
    assert run(moved, own, NUMBA_CPU_NAME="generic", **shipped) == ["21", "1"]
    assert not own.exists()
    assert run(moved, own, **shipped) == ["21", "0"]
