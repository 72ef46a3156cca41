"""Host a game of Wonderfall."""

import argparse
import gc
import json
import sys
from pathlib import Path

from game.core.crashes import CrashReporter
from game.core.launching import run_program
from game.core.signals import stop_on_signals
from game.server.flags import ServerParser
from game.server.lifeline import stop_with_parent
from game.server.streams import Output


def serve(parser: ServerParser, arguments: argparse.Namespace) -> None:
    stop = stop_on_signals()
    gc.disable()  # until the warm-up is over: nearly all that is loaded stays
    # Imported only now, so that --help answers at once.
    from ai.dummies import Routines
    from game.tuning.overrides import Overrides

    overrides = Overrides(arguments.tuning)
    routines = overrides.load("dummies", Routines).dummies
    if arguments.check_config:
        overrides.tuning(), overrides.rules(), overrides.camera()
        Output().write(json.dumps(parser.shown(arguments), indent=2) + "\n")
        return

    if arguments.compile_ahead:
        from game.server.controller import Nobody
        from game.server.settings import Settings
        from game.server.warm_up import warm_up

        warm_up(Settings(), overrides.tuning(), overrides.rules(), Nobody())
        return

    from ai.director import Director
    from game.server.hosting import host

    if arguments.child:
        stop_with_parent(stop)
    host(arguments, overrides, Director(arguments.npcs, arguments.skill, routines), Path(__file__), stop)


def main() -> int:
    def run() -> None:
        parser = ServerParser()
        arguments = parser.resolve()
        with CrashReporter("server", arguments.data_dir):
            serve(parser, arguments)

    return run_program(run)


if __name__ == "__main__":
    sys.exit(main())
