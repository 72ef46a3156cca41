import gc
import os

# Must be set before the first kernel is imported. Child processes inherit it, and so share the cache.
os.environ.setdefault("WONDERFALL_CHECK_BOUNDS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the programs do
os.environ["ALSOFT_DRIVERS"] = "null"  # no test, and no game that a test starts, may reach a real sound card
os.environ["WONDERFALL_NO_SEARCH"] = "1"  # nor search a real network

pytest_plugins = ["tests.support.screen"]


def pytest_runtest_setup():
    # A match is a hundred megabytes in a cycle, and among numba's millions of objects the collector seldom runs.
    gc.collect()
    gc.freeze()
