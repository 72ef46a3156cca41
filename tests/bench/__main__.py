"""Run one benchmark. It prints a table and then, as its last line, one flat JSON object."""

import argparse
import importlib
import json
import sys

from game.core.launching import prepare_libraries
from tests.bench.targets import TARGETS, Verdict, judge


def main(argv=None):
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("name", choices=TARGETS)  # each is a module here with `run(quick: bool) -> dict[str, float]`
    parser.add_argument("--quick", action="store_true", help="smaller samples and the same keys, within 45 s")
    parser.add_argument("--check", action="store_true", help="judge each target, and exit with 1 if any is missed")
    arguments = parser.parse_args(argv)
    prepare_libraries()  # as the game does
    measured = importlib.import_module(f"tests.bench.{arguments.name}").run(arguments.quick)
    width = max(map(len, measured))
    for key, value in measured.items():
        print(f"{key:<{width}}  {value:.6g}")
    verdicts = _check(TARGETS[arguments.name], measured) if arguments.check else []
    print(json.dumps(measured, allow_nan=False))
    return int(Verdict.MISSED in verdicts)


def _check(targets, measured):
    verdicts = []
    for target in targets:
        verdict, grounds = judge(target, measured)
        print(f"{verdict.value:<10}  {target}: {grounds}")
        verdicts.append(verdict)
    print("Targets: " + ", ".join(f"{verdicts.count(verdict)} {verdict.value.lower()}" for verdict in Verdict))
    return verdicts


if __name__ == "__main__":
    sys.exit(main())
