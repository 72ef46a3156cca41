import os
import subprocess
import sys
import time

import assets
from netcode import compile_cache

CALLER = """
from netcode.jit import kernel
from toy.middle import doubled

@kernel
def answer():
    return doubled() + 1

print(answer(), sum(answer.stats.cache_hits.values()))
"""
MIDDLE = """
from netcode.jit import inline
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


def run(folder, cache):
    """The kernel's answer, and whether it came from the cache."""
    environment = os.environ | {compile_cache.FOLDER_VARIABLE: str(cache), "PYTHONPATH": str(assets.ROOT.parent)}
    command = [sys.executable, "-B", "-c", "import toy.caller"]
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, check=True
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
    folders = []
    for place in (tmp_path / "checkout", tmp_path / "site-packages"):
        (place / "toy").mkdir(parents=True)
        (place / "toy" / "kernels.py").write_text("import numpy")
        if place.name == "site-packages":
            (place / "numpy.py").write_text("VERSION = 2")
        folders.append(compile_cache.folder_for(place / "toy" / "kernels.py", place, ""))
    assert folders[0] == folders[1]


def test_only_folders_that_are_long_unused_are_pruned(tmp_path):
    for name, days in ("old", 15), ("recent", 13):
        (tmp_path / name).mkdir()
        os.utime(tmp_path / name, (0, time.time() - days * 86400))
    compile_cache.prune(tmp_path, time.time())
    assert [folder.name for folder in tmp_path.iterdir()] == ["recent"]
