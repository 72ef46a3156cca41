"""Play Wonderfall."""

import argparse
import re
import sys
from contextlib import ExitStack, closing
from pathlib import Path

from game.core.errors import Failure
from game.core.launching import Parser, output_file, run_program, stop_on_signals, write_report
from game.protocol import DEFAULT_PORT

SOLO_SEATS = 8


def window_size(text: str) -> tuple[int, int]:
    size = re.fullmatch(r"([0-9]{3,4})[xX]([0-9]{3,4})", text)
    if size is None or int(size[1]) < 320 or int(size[2]) < 180:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size like 1280x720, of at least 320x180")
    return int(size[1]), int(size[2])


def parse_arguments() -> argparse.Namespace:
    parser = Parser("Play Wonderfall. With no flags it starts a solo game.", name_help="your name")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--solo", action="store_true", help="play against bots, on a server of your own")
    where.add_argument("--range", action="store_true", help="the practice range, on a server of your own")
    where.add_argument("--connect", metavar="HOST[:PORT]", help="join a server")
    parser.add_argument("--net", choices=("lan", "average", "bad"), default="lan", help="simulate a link")
    parser.add_argument("--quality", choices=("low", "medium", "high"), default="high", help="default: %(default)s")
    parser.add_argument("--size", type=window_size, default=(1280, 720), metavar="WxH", help="default: 1280x720")
    parser.add_argument("--screenshot", type=output_file, metavar="FILE", help="save the last frame as a PNG on exit")
    parser.add_argument("--headless", action="store_true", help="no window: a scripted pilot plays")
    arguments = parser.parse_args()
    if arguments.headless and arguments.screenshot:
        parser.error("--screenshot needs a window, so it cannot go with --headless")
    return arguments


def play(arguments: argparse.Namespace) -> None:
    stop = stop_on_signals()
    # Imported only now, so that --help answers at once.
    from game.client import running
    from game.client.child_server import ChildServer
    from game.client.pilot import Autopilot
    from netcode.identity import IdentityError, claim_profile
    from netcode.udp import NetworkError, resolve

    try:
        with ExitStack() as stack:
            address = resolve(arguments.connect, DEFAULT_PORT) if arguments.connect is not None else None
            profile = stack.enter_context(claim_profile(arguments.data_dir))
            window = None
            if not arguments.headless:
                from game.view.window import Window

                window = stack.enter_context(closing(Window(arguments.size, arguments.quality)))
            screen = window or Autopilot()
            child = None
            if address is None:
                flags = ["--range"] if arguments.range else [f"--bots={SOLO_SEATS}"]
                child = stack.enter_context(
                    ChildServer(Path(__file__).with_name("run_server.py"), flags, profile.folder)
                )

            running.prepare(screen, stop)
            address = running.wait_for(child, screen, stop) if child else address
            if address is None or stop.is_set():
                return
            client = running.connect(address, profile.identity, arguments.name or "Alice", arguments.net)
            ending = running.run(client, screen, stop, arguments.duration, lingers=window is not None)
            write_report(arguments.report, client.report())
            if window and arguments.screenshot:
                window.screenshot(arguments.screenshot)
            if client.failed:
                raise Failure(ending)
            if ending:
                print(ending)
    except (IdentityError, NetworkError) as error:
        raise Failure(str(error)) from None


def main() -> int:
    arguments = parse_arguments()
    return run_program(lambda: play(arguments))


if __name__ == "__main__":
    sys.exit(main())
