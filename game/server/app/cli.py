"""The server's flags, and the config file that may stand in for them. It loads nothing heavy."""

import argparse
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from game.core.errors import BadSettings
from game.core.launching import (
    PASSWORD_VARIABLE,
    SPECTATOR_PASSWORD_VARIABLE,
    Parser,
    number,
    output_file,
    password,
    user_path,
)
from game.core.reading import words
from game.core.reading.nodes import QUOTES, Line, Mistake, Node
from game.core.reading.toml_file import parse, read_toml
from game.core.text import MAX_NAME, clean
from game.protocol import DEFAULT_PORT
from game.replay import DEFAULT_MEGABYTES
from game.server.app import precompile

CONFIG_VERSION = 1

_INTERNAL = {"child", "solo", "parent_key", "host_key", "record_folder", "compile_ahead"}
_NOT_SETTINGS = {"help", "version", "config", "check_config", *_INTERNAL}
_PATHS = {"data_dir", "report", "tuning", "record"}
PASSWORDS = {"password": PASSWORD_VARIABLE, "spectator_password": SPECTATOR_PASSWORD_VARIABLE}
_LISTS = {"omens", "fixed_omens"}
_TEXTS = {"name", "bind", *PASSWORDS}


class ServerParser(Parser):
    def __init__(self) -> None:
        self.settings: dict[str, argparse.Action] = {}  # by their keys in a config file
        super().__init__("Host a game of Wonderfall. Type `help` while it runs.", name_help="the server's name")
        flag, switch = self.add_argument, argparse.BooleanOptionalAction
        flag("--config", type=user_path, metavar="FILE", help="TOML with these flags as keys; a flag beats the file")
        flag("--check-config", action="store_true", help="print the resolved settings as JSON, and exit")
        flag("--tuning", type=user_path, metavar="DIR", help="files that override the game's tuning, for every player")
        flag("--bind", metavar="ADDR", help="the address to listen on (default: every interface)")
        port, seats = number(0, 65535, int), number(1, 128, int)
        flag("--port", type=port, default=DEFAULT_PORT, metavar="N", help=f"UDP (default: {DEFAULT_PORT}; 0 picks one)")
        flag("--max-players", type=seats, default=32, metavar="N", help="default: 32; spectators take no seat")
        flag("--spectating", action=switch, default=True, help="let people watch without a seat (default: yes)")
        flag(
            "--spectator-password", type=password, default="", metavar="TEXT", help="for watching (default: --password)"
        )
        flag(
            "--spectator-delay",
            type=number(0, 120),
            default=0.0,
            metavar="SECONDS",
            help="spectators see the game so much later (default: 0)",
        )
        flag(
            "--idle-seconds",
            type=number(0, 86400),
            default=120.0,
            metavar="N",
            help="move a player who is idle for so long to the spectators (default: 120; 0 never does)",
        )
        flag("--bots", type=number(0, 128, int), default=0, metavar="N", help="rival bots fill the seats up to N")
        flag("--skill", choices=("mixed", "easy", "normal", "hard"), default="mixed", help="of rival bots")
        flag(
            "--difficulty",
            choices=("easy", "normal", "hard"),
            default="normal",
            help="of the planets and their creatures (default: normal)",
        )
        flag("--npcs", type=number(0, 2), default=1.0, metavar="SCALE", help="multiplies creatures, waves and birds")
        flag("--seed", type=number(0, 2**32 - 1, int), metavar="N", help="of the planets (default: random)")
        flag("--biome", metavar="NAME", help="of the first planet (default: it follows from the seed)")
        flag("--round-seconds", type=number(30, 86400), metavar="N", help="the length of a round")
        flag("--planets", type=number(1, 99, int), metavar="N", help="in an expedition (default: 3)")
        flag("--omens", type=_omens, metavar="NAMES", help="that later planets may draw: all (the default), or none")
        flag("--fixed-omens", type=_names, default=[], metavar="NAMES", help="that every planet has, with commas")
        flag("--mode", choices=("ffa", "teams", "coop"), default="ffa", help="default: free-for-all")
        flag("--teams", type=number(2, 4, int), default=2, metavar="N", help="with --mode teams (default: 2)")
        flag(
            "--watching",
            choices=("team", "all", "none"),
            help="whom dead and boarded players may watch (default: all in coop, otherwise their team and killer)",
        )
        flag("--max-rewind-ms", type=number(0, 1000), metavar="N", help="the cap of lag compensation (default: 750)")
        flag("--lobby", action=switch, default=False, help="wait in the lobby until `start`, however ready players are")
        flag("--fresh", action=switch, default=False, help="the party rule: all start fresh, and saves are left alone")
        flag("--insight", action=switch, default=False, help="let players see what bots sense and intend")
        flag("--range", action=switch, default=False, help="the practice range, with dummies and an obstacle course")
        flag("--record", type=output_file, metavar="FILE", help="record each expedition, in this file and beside it")
        flag(
            "--record-mb",
            type=number(1, 1e6),
            default=DEFAULT_MEGABYTES,
            metavar="N",
            help="the most disk that recording may use (default: %(default)s)",
        )
        flag("--record-folder", type=Path, help=argparse.SUPPRESS)  # for a client's own server
        flag(precompile.FLAG, action="store_true", help=argparse.SUPPRESS)
        flag("--child", action="store_true", help=argparse.SUPPRESS)  # a client has started it
        flag("--solo", action="store_true", help=argparse.SUPPRESS)  # and nobody else is to play on it
        flag("--parent-key", type=bytes.fromhex, help=argparse.SUPPRESS)  # that client's public key
        flag("--host-key", type=bytes.fromhex, help=argparse.SUPPRESS)  # the same, if it may give commands

    def add_argument(self, *names: Any, **options: Any) -> argparse.Action:
        action = super().add_argument(*names, **options)
        if action.dest not in _NOT_SETTINGS:
            self.settings[action.dest] = action
        return action

    def resolve(self, flags: Sequence[str] | None = None) -> argparse.Namespace:
        """A flag overrides the environment, which overrides the config file."""
        config = self.parse(flags).config
        values = self._read(config) if config else {}
        for key, variable in PASSWORDS.items():
            if secret := os.environ.get(variable):
                try:
                    values[key] = password(secret)
                except argparse.ArgumentTypeError as error:
                    raise BadSettings(f"{variable} {error}.") from None
        return self.parse(flags, **values)

    def shown(self, arguments: argparse.Namespace) -> dict[str, object]:
        """The settings for --check-config, with the passwords hidden so that they can be shared."""
        values = {key: getattr(arguments, key) for key in self.settings}
        values["name"] = arguments.name and clean(arguments.name, MAX_NAME)  # as players will see it
        values |= {key: "(hidden)" for key in PASSWORDS if values[key]}
        return {key: str(value) if isinstance(value, Path) else value for key, value in values.items()}

    def read_typed(self, key: str, text: str) -> object:
        """A value from the console, which passes the same checks as one from a file. No error repeats it."""
        action = self.settings[key]
        if key not in _TEXTS and words.folded(text) == "default":
            return action.default
        if text.startswith(tuple(QUOTES)) or (key in _LISTS and text.startswith("[")):
            entry = parse(f"{key} = {' '.join(text.splitlines())}", Path())[key]
        else:  # the console has no comments, so text ends with the line
            entry = Node(text, Line(Path()))
        try:
            if entry.problem:
                raise BadSettings(f"`{key}` cannot be read. {entry.problem}")
            return _value_of(action, entry, Path())
        except (ValueError, argparse.ArgumentTypeError) as error:
            raise BadSettings(f"`{key}` {error}.") from None
        except Mistake:  # in an item of a list
            raise BadSettings(f"`{key}` cannot be read. Write its names with commas between them.") from None

    def _read(self, path: Path) -> dict[str, object]:
        file, values = read_toml(path), {}
        version = file.entries.pop("version", None)
        if version and version.word().removesuffix(".0") != str(CONFIG_VERSION):
            raise version.mistake(f"This Wonderfall reads only `version = {CONFIG_VERSION}`.")
        for entry in file.entries.values():
            key = words.matching(entry.checked().key, self.settings)
            if isinstance(entry.content, dict):
                raise entry.mistake(f"`{entry.key}` begins a table, and a config has none: its keys stand alone.")
            if key is None:
                raise entry.mistake(f"There is no key `{entry.key}`. {words.suggestion(entry.key, self.settings)}")
            try:
                values[key] = _value_of(self.settings[key], entry, path.parent)
            except (ValueError, argparse.ArgumentTypeError) as error:
                raise entry.mistake(f"`{key}` {error}") from None
        return values


def _names(text: str) -> list[str]:
    """An argument type for names with commas between them."""
    names = [name.strip() for name in re.split("[,;]", text) if name.strip()]
    return [] if [words.folded(name) for name in names] in (["none"], ["off"], ["false"], ["no"]) else names


def _omens(text: str) -> list[str] | None:
    """None stands for all of them."""
    return None if words.folded(text) in ("all", "on", "true", "yes") else _names(text)


def _value_of(action: argparse.Action, entry: Node, folder: Path) -> object:
    """A value from a file in `folder` passes the same checks as the flag's."""
    if action.nargs == 0:
        return words.switch(entry.word())
    if action.dest in _PATHS:
        text = str(folder / user_path(entry.path()))
    elif action.dest in _LISTS:
        text = ",".join(item.text() for item in entry.items)
    else:
        text = entry.text() if action.dest in _TEXTS else entry.word()
    return action.type(text) if callable(action.type) else text
