"""Fuzz for as long as asked, with bounds checks on. Everything stays in this process, on the in-memory network."""

import argparse
import faulthandler
import gc
import importlib
import inspect
import itertools
import os
import sys
import time
import traceback
from collections import defaultdict

os.environ["WONDERFALL_CHECK_BOUNDS"] = "1"

# Coverage of these guides the decoders' fuzzer. None has a kernel: numba cannot compile instrumented code.
_GUIDES = """
    netcode.security.admission netcode.transport.disconnect netcode.transport.connection netcode.discovery.search
    netcode.security.identity netcode.transport.ack_tracker netcode.transport.listener netcode.transport.packets
    netcode.transport.reliable game.client.net.snapshot_decoder game.client.settings.file game.core.text
    game.protocol.advert game.protocol.messages game.server.players.bans game.server.app.cli
    game.core.reading.nodes game.core.reading.statements game.core.reading.structs game.core.reading.toml_file
    game.core.reading.words game.tuning.overrides tomllib._parser
"""
_SLOW_SECONDS = 2.0  # of CPU for one trial, which is ten times the usual
_HUNG_SECONDS = 120


def run_trials(name, first, seconds):
    """Prints each kind of failure once, with the seeds that show it."""
    rogue, failures = importlib.import_module(f"tests.fuzz.{name}"), defaultdict(list)
    steps, spent = 0, 0.0
    rogue.warm_up()
    for seed in itertools.count(first):
        started = time.process_time()
        faulthandler.dump_traceback_later(_HUNG_SECONDS, exit=True)
        try:
            steps += rogue.trial(seed)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            seeds = failures[f"{type(error).__name__} at {place.filename}:{place.lineno}"]
            seeds.append(seed)
            if len(seeds) == 1:
                traceback.print_exception(error, limit=-4)
        took = time.process_time() - started
        if took > getattr(rogue, "SLOW_SECONDS", _SLOW_SECONDS):
            failures["slow"].append(seed)
        gc.collect()
        gc.freeze()
        if (spent := spent + took) >= seconds:
            break
    for kind, seeds in failures.items():
        print(f"{kind}: {len(seeds)}, from seeds {seeds[:8]}")
    print(f"{seed - first + 1} trials, {steps} steps, {sum(map(len, failures.values()))} failures")
    return bool(failures)


def run_decoders(group, seed, seconds):
    """Coverage guides the bytes. It needs atheris, and leaves a crash's input in the current folder."""
    import atheris

    from tests.fuzz import decoders

    for module in map(importlib.import_module, _GUIDES.split()):
        own = [value for value in vars(module).values() if getattr(value, "__module__", "") == module.__name__]
        methods = [method for value in own if inspect.isclass(value) for method in vars(value).values()]
        for function in filter(inspect.isfunction, own + methods):
            if function.__code__.co_filename == module.__file__:
                atheris.instrument_func(function)
    chosen = decoders.WIRE if group == "wire" else decoders.FILES
    decoders.fuzz(atheris, chosen, [sys.argv[0], f"-seed={seed + 1}", f"-max_total_time={seconds}", "-timeout=20"])


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz", description=__doc__)
    parser.add_argument(
        "target", choices=["wire", "files", "rogue_server", "rogue_client", "rogue_replay", "rogue_biome"]
    )
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0, help="the first; with --seconds 0, the only one")
    arguments = parser.parse_args()
    if arguments.target in ("wire", "files"):
        return run_decoders(arguments.target, arguments.seed, arguments.seconds)
    return run_trials(arguments.target, arguments.seed, arguments.seconds)


if __name__ == "__main__":
    sys.exit(main())
