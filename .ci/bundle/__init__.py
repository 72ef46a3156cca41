"""The steps of `.ci/package`. They run in the Python that is being packed."""
