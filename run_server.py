"""Host a game of Wonderfall."""

import argparse
import logging
import secrets
import sys

from game.core.errors import Failure
from game.core.launching import Parser, number, run_program, stop_on_signals, write_report
from game.protocol import DEFAULT_PORT


def parse_arguments() -> argparse.Namespace:
    parser = Parser("Host a game of Wonderfall.", name_help="the server's name")
    parser.add_argument("--bind", metavar="ADDR", help="the address to listen on (default: every interface)")
    parser.add_argument(
        "--port",
        type=number(0, 65535, int),
        default=DEFAULT_PORT,
        metavar="N",
        help="UDP (default: %(default)s; 0 picks one)",
    )
    parser.add_argument("--max-players", type=number(1, 128, int), default=32, metavar="N", help="default: %(default)s")
    parser.add_argument(
        "--bots", type=number(0, 128, int), default=0, metavar="N", help="rival bots fill the seats up to N players"
    )
    parser.add_argument(
        "--npcs",
        type=number(0, 2),
        default=1.0,
        metavar="SCALE",
        help="multiplies grunts, droids and birds (default: 1)",
    )
    parser.add_argument("--seed", type=number(0, 2**32 - 1, int), metavar="N", help="of the planets (default: random)")
    parser.add_argument("--round-seconds", type=number(30, 86400), metavar="N", help="the length of a round")
    parser.add_argument("--planets", type=number(1, 99, int), metavar="N", help="in an expedition (default: 3)")
    parser.add_argument("--mode", choices=("ffa", "teams", "coop"), default="ffa", help="default: free-for-all")
    parser.add_argument(
        "--teams", type=number(2, 4, int), default=2, metavar="N", help="with --mode teams (default: 2)"
    )
    parser.add_argument("--skill", choices=("mixed", "easy", "normal", "hard"), default="mixed", help="of rival bots")
    parser.add_argument(
        "--fresh", action="store_true", help="the party rule: all start fresh, and saves are left alone"
    )
    parser.add_argument("--insight", action="store_true", help="let players see what bots sense and intend")
    parser.add_argument("--range", action="store_true", help="the practice range, with dummies and an obstacle course")
    parser.add_argument("--child", action="store_true", help=argparse.SUPPRESS)  # of a solo client
    parser.add_argument("--host-key", type=bytes.fromhex, help=argparse.SUPPRESS)
    return parser.parse_args()


def serve(arguments: argparse.Namespace) -> None:
    stop = stop_on_signals()
    # Imported only now, so that --help answers at once.
    from msgspec.structs import replace

    from ai.director import Director
    from game.core.progress import ConsoleProgress, compiling
    from game.core.text import MAX_NAME, clean
    from game.server.lifeline import stop_with_parent
    from game.server.pacing import Pacer
    from game.server.saves import Saves, SavesOnDisk
    from game.server.server import Server
    from game.server.settings import Settings
    from game.server.warm_up import warm_up
    from game.sim.teams import GameMode
    from game.tuning.expedition import load_rules
    from game.tuning.tuning import load_tuning
    from netcode.identity import IdentityError, load_or_create
    from netcode.udp import NetworkError, UdpPort, describe

    if arguments.child:
        stop_with_parent(stop)
    settings = Settings(
        name=clean(arguments.name or "", MAX_NAME) or Settings.name,
        seed=secrets.randbits(32) if arguments.seed is None else arguments.seed,
        max_players=arguments.max_players,
        bots=arguments.bots,
        round_seconds=arguments.round_seconds,
        practice=arguments.range,
        mode=GameMode(arguments.mode),
        teams=arguments.teams,
        pausable=arguments.child,
        insight=arguments.insight or arguments.range or (arguments.child and arguments.bind == "127.0.0.1"),
    )
    tuning, rules = load_tuning(), load_rules()
    if arguments.planets:
        rules = replace(rules, expedition=replace(rules.expedition, planets=arguments.planets))
    folder = arguments.data_dir / "server"
    saves = Saves() if arguments.fresh or arguments.range else SavesOnDisk(folder / "saves.sqlite3")
    try:
        identity = load_or_create(folder / "identity.json")
        UdpPort.listen(arguments.bind, arguments.port).close()  # a port in use should not cost a compile first
        with compiling(ConsoleProgress(), stop):
            warm_up(settings, tuning, rules, Director(arguments.npcs, arguments.skill))
        if stop.is_set():
            return
        port = UdpPort.listen(arguments.bind, arguments.port)
    except (IdentityError, NetworkError) as error:
        raise Failure(str(error)) from None

    pacer = Pacer(Server(port, identity, settings, tuning, rules, saves, Director(arguments.npcs, arguments.skill)))
    logging.basicConfig(stream=sys.stdout, level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    logging.info("%s is listening on %s (seed %d)", settings.name, describe(port.address), settings.seed)
    pacer.run(stop.is_set, arguments.duration)
    write_report(arguments.report, pacer.report())
    saves.close()


def main() -> int:
    arguments = parse_arguments()
    return run_program(lambda: serve(arguments))


if __name__ == "__main__":
    sys.exit(main())
