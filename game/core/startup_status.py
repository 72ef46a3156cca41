"""What a child server tells the client that started it: lines of JSON on a pipe, each replacing the last."""

import msgspec


class StartupStatus(msgspec.Struct, frozen=True, array_like=True):
    percent_compiled: int | None = None  # None while nothing needs compiling
    port: int | None = None  # None until it listens
