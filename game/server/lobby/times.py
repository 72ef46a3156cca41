"""The schema of assets/tuning/lobby.toml."""

from functools import cache
from typing import Annotated

from msgspec import Meta

from game.core.reading.structs import load
from game.tuning.files import Section
from game.tuning.loading import FOLDER

_Seconds = Annotated[float, Meta(ge=0, le=600)]


class LobbyTimes(Section, frozen=True):
    countdown_seconds: _Seconds
    patience_seconds: _Seconds
    longest_seconds: _Seconds
    loading_seconds: _Seconds
    return_seconds: _Seconds
    solo_seconds: _Seconds


@cache
def load_lobby_times() -> LobbyTimes:
    return load(FOLDER / "lobby.toml", LobbyTimes)
