from tests.support.callers import one_planet  # noqa: F401
