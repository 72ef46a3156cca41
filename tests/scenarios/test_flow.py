"""From the title screen to a hosted game and back, with a real child server on loopback and no window."""

import math
import re
import socket
import time
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from game.client.app.destinations import Hosting, Joining, Replaying, Solo
from game.client.app.game_app import GameApp
from game.client.app.loader import Loader
from game.client.frame import FrameStatus
from game.client.net.login import SHARED_IDENTITY
from game.client.prediction.controls import Controls
from game.client.settings.preferences import Preferences
from game.protocol.access import Access
from game.protocol.cast import Outfit
from game.server.app.cli import ServerParser
from game.server.app.main import _settings_from
from game.sim.rules.teams import Sides
from game.tuning.overrides import Overrides
from netcode.security.identity import claim_profile
from tests.support.programs import PATIENCE, ROOT


@pytest.fixture
def new_flow(tmp_path):
    with ExitStack() as stack:
        loader = stack.enter_context(closing(Loader(with_planet=False)))

        def make(name):
            app = GameApp(
                stack.enter_context(claim_profile(tmp_path)),
                loader,
                ROOT / "run_server.py",
                ["--npcs=0", "--biome=meadow"],
            )
            app.preferences = Preferences(name=name)
            app.unattended = True
            stack.callback(app.leave)
            return app

        yield make


def until(status, app, *others):
    deadline = time.monotonic() + PATIENCE
    while (frame := app.advance(time.perf_counter(), Controls())).status != status:
        for other in others:
            other.advance(time.perf_counter(), Controls())
        assert frame.notice or frame.scene or frame.flight, "the screen would be blank"
        assert not app.ending, app.ending
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return frame


def test_a_host_gets_over_a_port_in_use_is_joined_and_takes_the_server_along(new_flow):
    host, guest = new_flow("Ann"), new_flow("Bea")
    with socket.socket(type=socket.SOCK_DGRAM) as squatter:
        squatter.bind(("127.0.0.1", 0))
        port = squatter.getsockname()[1]
        host.go(Hosting("-listening on x:1 now", "teams", 3, 3, "easy", True, port, bind="127.0.0.1"))
        assert f"port {port} is already in use" in until(FrameStatus.ENDED, host).notice
        assert host.failed

    host.retry()
    until(FrameStatus.PLAYING, host)
    guest.preferences = Preferences(name="Bea", character="dodo", hat="cake")  # which she has not earned
    guest.go(Joining(f"127.0.0.1:{port}"))
    deadline = time.monotonic() + 10.0
    scene = until(FrameStatus.PLAYING, guest, host).scene
    while all(player.name != "Bea" for player in scene.players.values()) and time.monotonic() < deadline:
        scene = until(FrameStatus.PLAYING, guest, host).scene  # the standings may follow the first snapshot
    assert scene.expedition.mode == Sides.TEAMS
    assert sorted(player.name for player in scene.players.values() if not player.bot) == ["Ann", "Bea"]
    assert [player.outfit for player in scene.players.values() if player.name == "Bea"] == [Outfit("dodo")]

    host.leave()
    assert until(FrameStatus.ENDED, guest).notice
    assert (host.ending, guest.failed, guest.report()["frames"] > 0) == ("", False, True)
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", port))


def test_a_hosts_passwords_reach_the_server_by_no_flag_or_file_and_a_copied_profile_gets_a_new_identity(
    new_flow, tmp_path
):
    host, guest = new_flow("Ann"), new_flow("Bea")
    host.go(Hosting("Ann's", bots=0, port=0, bind="127.0.0.1", password="treacle", spectator_password="cheshire"))
    until(FrameStatus.PLAYING, host)
    child = host._state.child
    address = f"127.0.0.1:{child.port()}"
    guest._profile.guest_identity = host._profile.identity
    guest.go(Joining(address, "cheshire", spectate=True))
    assert until(FrameStatus.ENDED, guest, host).notice == SHARED_IDENTITY
    guest.retry_with_new_identity()
    until(FrameStatus.PLAYING, guest, host)
    assert (host.role_lock.access, guest.role_lock.access) == (Access.OPEN, Access.PASSWORD)
    host.leave()
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file() and path.name != "lock")
    everything = stored + repr([child._process.args, guest.destination, guest.report()]).encode()
    assert (b"Bea joined" in everything, b"treacle" in everything, b"cheshire" in everything) == (True, False, False)


def test_a_solo_game_is_recorded_and_can_be_watched_to_its_end(new_flow):
    app = new_flow("Ann")
    app.go(Solo())
    played = until(FrameStatus.PLAYING, app).scene.planet
    # Each end knows that the other is its own, and so will wait for it through a sleep.
    settings = _settings_from(ServerParser().resolve(app._state.child._process.args[2:]), Overrides(None))
    assert (settings.parent_key, settings.host_key) == (app._profile.identity.public, None)
    assert (settings.findable, settings.insight) == (False, True)
    assert app._state.client._login.connection.timeout == math.inf
    app.leave()
    (path,) = app.replays.iterdir()
    app.go(Replaying(path, ends=True))
    scene = until(FrameStatus.PLAYING, app).scene
    assert scene.planet.collision.triangles.tobytes() == played.collision.triangles.tobytes()
    assert "Ann" in [player.name for player in scene.players.values()]
    assert (until(FrameStatus.ENDED, app).notice, app.failed) == ("The recording has ended.", False)
    app.go(Replaying(path.with_name("lost")))
    assert ("lost cannot be read" in until(FrameStatus.ENDED, app).notice, app.failed) == (True, True)


def test_a_game_hosted_on_loopback_is_not_taken_for_a_solo_game():
    flags = ["--child", *Hosting("Ann's", bind="127.0.0.1").flags()]
    settings = _settings_from(ServerParser().resolve(flags), Overrides(None))
    assert (settings.findable, settings.insight) == (True, False)


def test_a_mistyped_address_ends_with_its_reason(new_flow):
    app = new_flow("Ann")
    app.go(Joining("127.0.0.1:seven"))
    assert ("'seven' is not a port" in until(FrameStatus.ENDED, app).notice, app.failed) == (True, True)
    app.retry()
    app.retry()  # a double click
    assert (app.ending, app.failed) == ("", False)
    assert "'seven' is not a port" in until(FrameStatus.ENDED, app).notice


def test_a_first_start_holds_the_title_back_until_a_server_has_compiled_too(new_flow, tmp_path):
    app, deadline = new_flow("Ann"), time.monotonic() + PATIENCE
    app.loader = SimpleNamespace(compiled=None, done=False)
    assert (app.compiling(), list(tmp_path.rglob("*.log"))) == (None, [])
    app.loader = SimpleNamespace(compiled=1.0, done=True)
    while (share := app.compiling()) is not None:
        assert share < 1.0
        assert time.monotonic() < deadline
        time.sleep(0.05)
    port = int(re.search(r"listening on 127\.0\.0\.1:(\d+)", next(tmp_path.rglob("*.log")).read_text())[1])
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", port))  # it has gone again
