import gc
import os

from game.core.launching import prepare_libraries

# Must be set before the first kernel is imported. Child processes inherit it, and so share the cache.
os.environ.setdefault("WONDERFALL_CHECK_BOUNDS", "1")
prepare_libraries()
os.environ["ALSOFT_DRIVERS"] = "null"  # no test, and no game that a test starts, may reach a real sound card
os.environ["WONDERFALL_NO_SEARCH"] = "1"  # nor search a real network

pytest_plugins = ["tests.support.screen", "tests.support.reuse"]


def pytest_runtest_setup():
    # A match is a hundred megabytes in a cycle, and among numba's millions of objects the collector seldom runs.
    gc.collect()
    gc.freeze()
