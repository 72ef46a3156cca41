"""The format of recordings, which the server writes and the client reads. docs/replays.md describes it."""

SUFFIX = ".wfreplay"
DEFAULT_MEGABYTES = 1000
