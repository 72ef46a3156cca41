"""Play Wonderfall."""

import argparse
import gc
import os
import re
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

from game.client.app.destinations import Destination, Joining, Practice, Replaying, Solo
from game.core.crashes import CrashReporter
from game.core.errors import Failure
from game.core.launching import Parser, number, output_file, run_program, user_path, write_report
from game.core.signals import stop_on_signals
from game.protocol import DEFAULT_PORT

if TYPE_CHECKING:
    from game.view.window import Window

ALERT = Path(__file__).parent / "game" / "view" / "alert.py"
FILM_SUFFIXES = ".mp4", ".mov", ".mkv", ""
FILM_SIZE, FILM_RATE = (1280, 720), 30


def window_size(text: str) -> tuple[int, int]:
    size = re.fullmatch(r"([0-9]{3,4}) ?[xX*,\u00d7] ?([0-9]{3,4})", text.strip())
    if size is None or int(size[1]) < 320 or int(size[2]) < 180:
        raise argparse.ArgumentTypeError("must be a size like 1280x720, of at least 320x180")
    return int(size[1]), int(size[2])


def moment(text: str) -> float:
    """Seconds, or minutes and seconds as the timeline shows them."""
    parts = re.fullmatch(r"(?:([0-9]{1,5}):)?([0-9]{1,7}(?:[.,][0-9]+)?) ?s?", text.strip())
    if parts is None:
        raise argparse.ArgumentTypeError("must be a time like 95 or 1:35")
    return 60 * int(parts[1] or 0) + float(parts[2].replace(",", "."))


def check_export(parser: Parser, arguments: argparse.Namespace) -> None:
    path, start, end = arguments.export, arguments.start, arguments.end
    if path is None:
        if start is not None or end is not None or arguments.highlights or arguments.fps:
            parser.error("--from, --to, --fps and --highlights need --export, to name the film")
        return
    if arguments.replay is None:
        parser.error("--export needs --replay, to say which recording")
    if arguments.screenshot:
        parser.error("--screenshot needs a window, so it cannot go with --export")
    if path.suffix.lower() not in FILM_SUFFIXES:
        parser.error("--export must name a .mp4, .mov or .mkv file, or with no suffix a new folder for PNG frames")
    if os.path.lexists(path):
        parser.error(f"{path} exists, and --export never overwrites a file. Move it, or name another")
    if arguments.duration is not None and end is None:
        arguments.end = end = (start or 0.0) + arguments.duration
    if end is not None and end <= (start or 0.0):
        parser.error("--to must be later than --from")


def parse_arguments() -> argparse.Namespace:
    alert = None if sys.stderr else ALERT  # on Windows a shortcut can have flags, and no console
    parser = Parser("Play Wonderfall. With no flags it opens the title screen.", "your name", alert)
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--solo", action="store_true", help="play against bots, on a server of your own")
    where.add_argument("--range", action="store_true", help="the practice range, on a server of your own")
    where.add_argument("--connect", metavar="HOST[:PORT]", help="join a server")
    where.add_argument("--replay", type=user_path, metavar="FILE", help="watch a recording")
    where.add_argument("--list-servers", action="store_true", help="ask the local network for servers, and exit")
    parser.add_argument("--spectate", action="store_true", help="with --connect: watch, and take no seat")
    parser.add_argument(
        "--new-identity",
        action="store_true",
        help="once, after copying a data folder: be a new player on others' servers",
    )
    parser.add_argument("--net", choices=("lan", "average", "bad"), default="lan", help="simulate a link")
    parser.add_argument("--quality", choices=("low", "medium", "high"), help="for this run")
    parser.add_argument("--size", type=window_size, metavar="WxH", help="of the window for this run, or of a film")
    parser.add_argument("--round-seconds", type=number(30, 86400), metavar="N", help="on a server of your own")
    parser.add_argument("--difficulty", choices=("easy", "normal", "hard"), help="of a solo game (default: normal)")
    parser.add_argument("--mode", choices=("ffa", "coop"), help="of a solo game: rivals (the default), or a crew")
    parser.add_argument("--screenshot", type=output_file, metavar="FILE", help="save the last frame as a PNG on exit")
    parser.add_argument("--headless", action="store_true", help="no window: a scripted pilot plays, solo by default")
    film = parser.add_argument_group("films").add_argument
    film("--export", type=output_file, metavar="OUT", help="with --replay: write a film with sound, such as a.mp4")
    film("--from", dest="start", type=moment, metavar="S", help="where it starts, in seconds or as M:SS")
    film("--to", dest="end", type=moment, metavar="S", help="where it ends")
    film("--highlights", action="store_true", help="only the best moments, with the camera on each")
    film("--fps", type=number(1, 120, int), metavar="N", help=f"frames a second (default: {FILM_RATE})")
    arguments = parser.parse()
    check_export(parser, arguments)
    if arguments.headless and arguments.screenshot:
        parser.error("--screenshot needs a window, so it cannot go with --headless")
    if arguments.round_seconds and arguments.connect is not None:
        parser.error("--round-seconds is the server's to choose, so it cannot go with --connect")
    if arguments.round_seconds and arguments.replay:
        parser.error("--round-seconds cannot change a recording, so it cannot go with --replay")
    if (arguments.difficulty or arguments.mode) and (
        arguments.connect is not None or arguments.replay or arguments.range
    ):
        flag = "--difficulty" if arguments.difficulty else "--mode"
        parser.error(f"{flag} is for a solo game, so it cannot go with --connect, --replay or --range")
    if arguments.connect is None and (arguments.spectate or arguments.password):
        parser.error(f"{'--spectate' if arguments.spectate else '--password'} needs --connect, to say which server")
    return arguments


def list_servers() -> None:
    from game.client.app.server_browser import NONE_FOUND, ServerBrowser, tabulate

    if lines := tabulate(ServerBrowser().search()):
        print("\n".join(lines))
    else:
        print(NONE_FOUND, file=sys.stderr)


def play(arguments: argparse.Namespace, crashes: CrashReporter) -> None:
    stop = stop_on_signals()
    gc.disable()  # until loading is over: imports make many objects, and nearly all of them stay
    # Imported only now, so that --help answers at once.
    from game.client.app import main_loop
    from game.client.app.autopilot import Autopilot
    from game.client.app.game_app import GameApp
    from game.client.app.loader import Loader
    from game.client.app.logbook import Logbook
    from game.client.settings.preferences import Preferences
    from game.replay.recording import check_header
    from netcode.security.identity import IdentityError, claim_profile
    from netcode.transport.udp import NetworkError, resolve

    if arguments.replay:
        check_header(arguments.replay)  # a wrong file should not cost a window or a compile first
    try:
        if arguments.connect is not None:
            resolve(arguments.connect, DEFAULT_PORT)  # a mistyped address should not cost a window first
        profile = claim_profile(arguments.data_dir)
        if arguments.new_identity:
            print(f"Your new identity is in {profile.renew()}. Move that file away to have the old one back.")
    except (IdentityError, NetworkError) as error:
        raise Failure(str(error)) from None

    with profile, ExitStack() as stack:
        window = None if arguments.headless else stack.enter_context(closing(open_window(arguments, crashes)))
        loader = stack.enter_context(closing(Loader(window is not None, window.warm_up if window else None)))
        server_flags = [f"--round-seconds={arguments.round_seconds}"] if arguments.round_seconds else []
        script, replays = Path(__file__).with_name("run_server.py"), arguments.data_dir / "replays"
        app = GameApp(profile, loader, script, server_flags, arguments.net, replays)
        app.unattended = window is None or arguments.duration is not None
        stack.callback(app.leave)
        if window:
            app.logbook = stack.enter_context(closing(Logbook(profile.folder / "logbook.json")))
            window.attach(app)
        elif arguments.name:
            app.preferences = Preferences(name=arguments.name)
        if destination := first_destination(arguments):
            app.go(destination)

        main_loop.run(app, window or Autopilot(), stop, arguments.duration, lingers=not app.unattended)
        write_report(arguments.report, app.report())
        if window and arguments.screenshot:
            window.screenshot(arguments.screenshot)
        if app.failed:
            raise Failure(with_remedy(app.ending))
        if app.ending:
            print(app.ending)


def export_film(arguments: argparse.Namespace) -> None:
    stop = stop_on_signals()
    from game.client.replay.player import ReplayPlayer
    from game.core.progress import ConsoleProgress, compiling
    from game.view.replay import sinks, studio
    from game.view.window import open_settings

    with closing(ReplayPlayer(arguments.replay)) as replay_player:
        ffmpeg = sinks.find_ffmpeg(arguments.data_dir) if arguments.export.suffix else None
        if arguments.export.suffix and ffmpeg is None:
            advice = "Or give --export a name with no suffix, for PNG frames and a WAV file."
            raise Failure(f"{sinks.how_to_get_ffmpeg(arguments.data_dir)} {advice}")
        form = arguments.size or FILM_SIZE, arguments.fps or FILM_RATE
        order = studio.FilmOrder(arguments.export, ffmpeg, *form, arguments.start, arguments.end, arguments.highlights)
        clips, preferences = studio.clips_of(replay_player, order), open_settings(arguments.data_dir / "settings.toml")
        export = None
        with (
            closing(studio.open_stage(arguments.quality or preferences.current.quality)) as context,
            compiling(ConsoleProgress(), stop),
        ):
            export = studio.shoot(replay_player, clips, order, context, preferences.current, stop)
        if export and export.written:
            print(f"Wrote {export.sink.path}: {export.written / order.rate:.1f} s")
        else:
            print("Stopped before the first frame.")
        write_report(arguments.report, replay_player.report())


def with_remedy(ending: str) -> str:
    """Where the window has a button, the command line has a flag."""
    from game.client.net.login import SHARED_IDENTITY
    from game.protocol.access import Refusal

    remedies = {
        SHARED_IDENTITY: "On one of the two, start once with --new-identity. The old identity and its saves are kept.",
        Refusal.PASSWORD_NEEDED.value: "Give it with --password.",
        Refusal.SPECTATOR_PASSWORD_NEEDED.value: "Give it with --password.",
        Refusal.NO_PASSWORD_HERE.value: "If you trust it all the same, leave out --password.",
    }
    return f"{ending} {remedies[ending]}" if ending in remedies else ending


def first_destination(arguments: argparse.Namespace) -> Destination | None:
    """None for the title screen."""
    if arguments.connect is not None:
        return Joining(arguments.connect, arguments.password, arguments.spectate)
    if arguments.replay:
        return Replaying(arguments.replay, ends=arguments.headless)
    if arguments.range:
        return Practice()
    solo = Solo(arguments.mode or Solo.mode, arguments.difficulty or Solo.difficulty)
    return solo if arguments.solo or arguments.headless else None


def open_window(arguments: argparse.Namespace, crashes: CrashReporter) -> "Window":
    crashes.note(GPU="unknown: the window had not opened")
    from game.client.background import in_background
    from game.view.window import Window, open_settings

    settings = open_settings(arguments.data_dir / "settings.toml", in_background)
    flags = {"name": arguments.name, "quality": arguments.quality, "window_size": arguments.size}
    flags |= {"difficulty": arguments.difficulty, "solo_mode": arguments.mode}  # what Play offers first
    settings.hold(**{name: value for name, value in flags.items() if value})
    if arguments.size:
        settings.hold(fullscreen=False)
    return Window(settings, fit_desktop=not arguments.size, note_gpu=lambda gpu: crashes.note(GPU=gpu))


def needs_alert(arguments: argparse.Namespace) -> bool:
    """Whether a person is at the window with no console to read a failure in, as after a double click."""
    if arguments.headless or arguments.list_servers or (arguments.export and sys.stderr):
        return False
    return sys.stderr is None or not (sys.stderr.isatty() or arguments.duration is not None)


def main() -> int:
    arguments = parse_arguments()
    alert = ALERT if needs_alert(arguments) else None

    def run() -> None:
        with CrashReporter("client", arguments.data_dir, alert) as crashes:
            if arguments.list_servers:
                list_servers()
            elif arguments.export:
                export_film(arguments)
            else:
                play(arguments, crashes)

    return run_program(run, alert)


if __name__ == "__main__":
    sys.exit(main())
