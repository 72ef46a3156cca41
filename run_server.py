"""Host a game of Wonderfall."""

import argparse
import gc
import json
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.core.crashes import CrashReporter
from game.core.errors import BadSettings
from game.core.launching import run_program
from game.core.signals import stop_on_signals
from game.server.app.cli import ServerParser
from game.server.app.stdio import Output


def serve(parser: ServerParser, arguments: argparse.Namespace) -> None:
    stop = stop_on_signals()
    gc.disable()  # until the warm-up is over: nearly all that is loaded stays
    # Imported only now, so that --help answers at once.
    from game.tuning.overrides import Overrides

    overrides = Overrides(arguments.tuning)
    if arguments.compile_ahead:
        from game.server.app.warm_up import warm_up_simulation

        warm_up_simulation(overrides.tuning(), overrides.rules())
        return

    from ai.director import AiDirector
    from ai.pacing.tuning import Pacing
    from ai.population.dummies import Routines
    from ai.population.garrison import load_garrison
    from game.server.app.biome_trials import try_biomes
    from game.server.app.checks import check_settings
    from game.server.app.main import host

    check_settings(arguments, overrides)
    garrison = None
    with suppress(*[] if arguments.npcs and not arguments.range else [BadSettings]):
        garrison = load_garrison(overrides)
    dummies, pacing = overrides.load("dummies", Routines).dummies, overrides.load("pacing", Pacing)
    # The warm-up has creatures whenever it can, so that nothing compiles if the host asks for them later.
    director = AiDirector(arguments.npcs or float(garrison is not None), arguments.skill, dummies, garrison, pacing)
    if arguments.check_config:
        try_biomes()
        Output().write(json.dumps(parser.shown(arguments), indent=2) + "\n")
    else:
        host(arguments, overrides, director, partial(load_garrison, overrides), Path(__file__), stop)


def main() -> int:
    def run() -> None:
        parser = ServerParser()
        arguments = parser.resolve()
        with CrashReporter("server", arguments.data_dir):
            serve(parser, arguments)

    return run_program(run)


if __name__ == "__main__":
    sys.exit(main())
