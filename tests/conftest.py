import os

# Must be set before the first kernel is imported. Child processes inherit it, and so share the cache.
os.environ.setdefault("WONDERFALL_CHECK_BOUNDS", "1")

pytest_plugins = ["tests.support.screen"]
