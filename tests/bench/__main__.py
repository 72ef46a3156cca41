"""Run one benchmark. It prints a table and then, as its last line, one flat JSON object."""

import argparse
import importlib
import json

# Each is a module here with `run(quick: bool) -> dict[str, float]`.
NAMES = ("server", "client", "replay", "soak", "movement", "hitreg", "ai", "rounds")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("name", choices=NAMES)
    parser.add_argument("--quick", action="store_true", help="smaller samples and the same keys, within 45 s")
    arguments = parser.parse_args()
    measured = importlib.import_module(f"tests.bench.{arguments.name}").run(arguments.quick)
    width = max(map(len, measured))
    for key, value in measured.items():
        print(f"{key:<{width}}  {value:.6g}")
    print(json.dumps(measured, allow_nan=False))


if __name__ == "__main__":
    main()
