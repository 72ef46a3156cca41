import time

import pytest

from game.server.app.precompile import Precompiler
from tests.support.programs import run


@pytest.mark.parametrize(("cores", "starts"), [(1, 0), (2, 1)])
def test_it_is_started_once_where_there_is_a_core_for_it_and_ends_with_the_compile(
    tmp_path, monkeypatch, cores, starts
):
    script, flags = tmp_path / "script.py", tmp_path / "flags"
    flags.mkdir()
    script.write_text(f"import os, time\nopen(os.path.join({str(flags)!r}, str(os.getpid())), 'w')\ntime.sleep(600)")
    monkeypatch.setattr("os.cpu_count", lambda: cores)
    precompiler = Precompiler(script)
    precompiler.start()
    precompiler.start()
    while len(list(flags.iterdir())) < starts:
        time.sleep(0.01)
    time.sleep(0.2)
    precompiler.close()  # or this would wait ten minutes
    assert len(list(flags.iterdir())) == starts


def test_compiling_ahead_listens_nowhere_and_stores_nothing(tmp_path):
    finished = run("run_server.py", tmp_path, "--compile-ahead")
    assert (finished.returncode, finished.stdout, list(tmp_path.iterdir())) == (0, "", [])
