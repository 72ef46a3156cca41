"""The server process: it opens the files, the socket and the console, runs the tick loop, and shuts down."""

import argparse
import gc
import ipaddress
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from game.core.errors import Failure
from game.core.launching import write_report
from game.core.progress import ConsoleProgress, compiling
from game.core.startup_status import StartupStatus
from game.planet.omens import OmenDeck
from game.server.admin.console import console_and_log
from game.server.ai_interface import AiController
from game.server.app.async_writer import AsyncWriter
from game.server.app.biome_trials import try_biomes
from game.server.app.memory import release_memory
from game.server.app.parent import Parent
from game.server.app.precompile import Precompiler
from game.server.app.tick_loop import TickLoop
from game.server.app.warm_up import warm_up
from game.server.app.worker import Worker
from game.server.expedition.results import store_results
from game.server.expedition.saves import Saves, SavesOnDisk
from game.server.lobby.rulebook import Supplies, settings_in
from game.server.lobby.times import LobbyTimes
from game.server.log import log
from game.server.players.bans import bans_on_disk
from game.server.recording.file import Destination, Naming
from game.server.recording.recorder import Recorder
from game.server.server import Server, ServerServices
from game.server.settings import ServerSettings
from game.tuning.expedition import Rules
from game.tuning.overrides import Overrides
from netcode.discovery.lan import own_addresses
from netcode.files import why_unwritable
from netcode.security.identity import IdentityError, load_or_create
from netcode.transport.multihoming import ServerPort
from netcode.transport.udp import Address, NetworkError, describe

SHUT_DOWN = "The server has shut down."


def host(
    arguments: argparse.Namespace,
    overrides: Overrides,
    ai: AiController,
    check_npcs: Callable[[], object],
    script: Path,
    stop: threading.Event,
) -> None:
    """`check_npcs` raises Failure if the tuning allows no creatures, which matters only once the host wants some."""
    parent = Parent(stop) if arguments.child else None
    settings, tuning, rules = _settings_from(arguments, overrides), overrides.tuning(), overrides.rules()
    folder = arguments.data_dir / "server"
    with ExitStack() as stack:
        stack.enter_context(_claiming(folder))

        def open_saves() -> Saves:
            return Saves() if arguments.range else stack.enter_context(closing(SavesOnDisk(folder / "saves.sqlite3")))

        saves = Saves() if arguments.fresh else open_saves()
        try:
            identity = load_or_create(folder / "identity.json")
            console = stack.enter_context(console_and_log(folder / "server.log", interactive=not arguments.child))
            writer = stack.enter_context(closing(AsyncWriter()))
            bans = bans_on_disk(folder / "bans.json", writer)
            ServerPort.listen(arguments.bind, arguments.port).close()  # a port in use should not cost a compile first
            gc.freeze()  # imports live for good, so the GC need not scan them
            with _compiling(script, parent, stop):
                try_biomes()  # here, because it may have to compile
                planet = warm_up(settings, tuning, rules, ai)
            ai.configure(settings.npcs, settings.skill)
            if stop.is_set():
                return
            port = ServerPort.listen(arguments.bind, arguments.port)
        except (IdentityError, NetworkError) as error:
            raise Failure(str(error)) from None

        recorder = _recorder_from(arguments, rules)
        worker = stack.enter_context(Worker("planets"))
        password_worker = stack.enter_context(Worker("passwords", beside=worker))
        store = partial(store_results, folder / "results", writer)
        services = ServerServices(
            bans, store, worker, recorder, planet, password_worker, Supplies(open_saves, check_npcs)
        )
        server = Server(port, identity, settings, tuning, rules, saves, ai, services=services)
        del planet, services  # or the first planet would stay in memory for good
        release_memory()  # free the warm-up's world before the tick loop calls gc.freeze()
        tick_loop = TickLoop(server, port.wait, console.serve, worker.right_of_way)
        console.open(partial(_banner, port.address, _where_to_join(port.address)), settings)
        server.session.log_the_lobby()  # which opened before the log did
        if parent:
            parent.tell(StartupStatus(port=port.address[1]))
        try:
            tick_loop.run(stop.is_set, arguments.duration)
        finally:
            server.close(SHUT_DOWN, time.perf_counter())
            recorder.close()
        console.close()
        log.info(SHUT_DOWN)
        write_report(arguments.report, tick_loop.report())


@contextmanager
def _claiming(folder: Path) -> Iterator[None]:
    """Keep other servers out: two would write over each other's bans, key, results and log, even with no saves."""
    lock = FileLock(folder / "lock")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        raise Failure(f"Another server is using {folder}. Give this one its own --data-dir.") from None
    except OSError as error:
        raise Failure(f"{folder} cannot be written: {why_unwritable(error)}. Use another --data-dir.") from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _compiling(script: Path, parent: Parent | None, stop: threading.Event) -> Iterator[None]:
    """Show the progress of compiling. A server with no `parent` to share the work starts a precompiler."""
    progress, precompiler = ConsoleProgress(), Precompiler(script)

    def show(fraction: float) -> None:
        if parent:
            parent.tell(StartupStatus(percent_compiled=int(fraction * 100)))
        elif fraction < 1.0:
            precompiler.start()
        progress(fraction)

    with closing(precompiler), compiling(show, stop):
        yield


def _recorder_from(arguments: argparse.Namespace, rules: Rules) -> Recorder:
    most_bytes = round(arguments.record_mb * 1e6)
    if arguments.record:
        return Recorder(rules, Destination(arguments.record, most_bytes))
    if arguments.solo and arguments.record_folder:
        return Recorder(rules, Destination(arguments.record_folder, most_bytes, Naming.AUTOMATIC))
    folder = arguments.record_folder or arguments.data_dir / "replays"
    return Recorder(rules, Destination(folder, most_bytes, Naming.DATED), stopped=True)


def _settings_from(arguments: argparse.Namespace, overrides: Overrides) -> ServerSettings:
    chosen = settings_in(vars(arguments))
    chosen["insight"] |= arguments.range or arguments.solo
    chosen["idle_seconds"] *= not arguments.solo
    return ServerSettings(
        **chosen,
        solo=arguments.solo,
        practice=arguments.range,
        has_lobby=not (arguments.range or arguments.solo),
        lobby_times=overrides.load("lobby", LobbyTimes),
        pausable=arguments.child,
        host_key=arguments.host_key or None,
        parent_key=arguments.parent_key or None,
        findable=not arguments.solo,
        camera=overrides.camera(),
        omens=OmenDeck.of(arguments.omens, arguments.fixed_omens, overrides.tuning().weapons),
    )


def _where_to_join(address: Address) -> str:
    everywhere = ipaddress.ip_address(address[0].partition("%")[0]).is_unspecified
    addresses = own_addresses(address[1]) if everywhere else [address]
    if address[0] == "0.0.0.0":
        addresses = [other for other in addresses if ":" not in other[0]]
    return ", ".join(map(describe, addresses)) or f"127.0.0.1:{address[1]} (this computer is on no network)"


def _banner(address: Address, where: str, settings: ServerSettings) -> list[str]:
    return [
        f"{settings.name} is listening on {describe(address)} (seed {settings.seed})",
        f"Join{' with the password' if settings.password else ''} at {where}",
    ]
