"""What a server refuses to start with. `--check-config` makes the same calls, so the two cannot disagree."""

import argparse

from game.core.errors import BadSettings
from game.core.reading.folders import check_names
from game.core.reading.toml_file import read_toml
from game.core.reading.words import folded, matching, suggestion
from game.planet import biome, omens
from game.planet.biome import biome_names, biome_path, load_biome
from game.planet.catalogue import check_props
from game.planet.omens import OmenDeck
from game.planet.sizes import size_for
from game.server.lobby.times import LobbyTimes
from game.sim.expedition.planet_names import name_parts
from game.tuning.overrides import Overrides
from netcode.transport.udp import NetworkError, UdpPort


def check_settings(arguments: argparse.Namespace, overrides: Overrides) -> None:
    """Every biome is read now, so that a mistake in one does not wait until a vote picks it."""
    overrides.tuning(), overrides.rules(), overrides.camera(), size_for(arguments.max_players)
    overrides.load("lobby", LobbyTimes)
    check_names(biome.FOLDER)
    check_names(omens.FOLDER)
    for name in biome_names():
        try:
            load_biome(name)
        except BadSettings:
            _check_has_ground(name)
            raise
        check_props(name)
    name_parts()
    arguments.biome = biome_called(arguments.biome)
    OmenDeck.of(arguments.omens, arguments.fixed_omens, overrides.tuning().weapons)
    if arguments.bind is not None:
        try:
            UdpPort.listen(arguments.bind, 0).close()  # any port, since a running server may hold the real one
        except NetworkError as error:
            raise BadSettings(f"`bind` cannot be used. {error}") from None


def _check_has_ground(name: str) -> None:
    """One line mends such a file, which a list of the keys that it lacks would not tell its author."""
    file = read_toml(biome_path(name))
    if file.entries.keys() <= {folded(key) for key in ("palette", "sky", "twist")}:
        raise file.mistake('This biome has no ground or props. Make its first line `based_on = "meadow"`.')


def biome_called(typed: str | None) -> str | None:
    """The name as its file has it. A host may also type the file's own name, or leave the value empty."""
    if typed is None or not typed.strip():
        return None
    if (name := matching(typed.strip().lower().removesuffix(".toml"), biome_names())) is None:
        raise BadSettings(f"`biome` names `{typed}`, which is no biome. {suggestion(typed, biome_names())}")
    return name
