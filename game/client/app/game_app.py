"""The application's state machine, from the title screen to a game and back. It owns the client and child server."""

from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from game.client.app.child_server import ChildServer
from game.client.app.destinations import Destination, Hosting, Joining, Practice, Replaying, Solo, password_of
from game.client.app.loader import Loader, in_background
from game.client.chat import ChatState
from game.client.client import Client
from game.client.frame import Frame, FrameStatus
from game.client.prediction.controls import Controls
from game.client.replay.player import ReplayPlayer
from game.client.settings.preferences import Preferences
from game.core.errors import Failure
from game.protocol import DEFAULT_PORT
from netcode.security.identity import Profile
from netcode.transport.conditioner import PROFILES, SimulatedLink
from netcode.transport.udp import Address, NetworkError, UdpPort, resolve

_ALMOST_DONE = 0.99
_NOTHING_PLAYED: dict[str, object] = dict.fromkeys(
    ("frames", "snapshots", "ping_ms", "distance_m", "shots", "hits_seen", "hits_confirmed"), 0
)


class GameApp:
    def __init__(
        self,
        profile: Profile,
        loader: Loader,
        server_script: Path,
        server_flags: Sequence[str] = (),
        link_name: str = "lan",
        replays: Path | None = None,
    ) -> None:
        self.loader = loader
        self.preferences = Preferences()
        self.destination: Destination | None = None  # None at the title screen
        self.ending = ""  # why the game ended, until the player has moved on
        self.failed = False  # the game ended with an error, not by the player's or the host's choice
        self.chat = ChatState()
        self.replay_player: ReplayPlayer | None = None  # while a recording is watched
        self.replays = replays or profile.folder / "replays"  # the folder of recordings
        self._profile, self._script, self._flags, self._link_name = profile, server_script, server_flags, link_name
        self._child: ChildServer | None = None
        self._look_up: Future[Address] | None = None
        self._opening: Future[ReplayPlayer] | None = None
        self._client: Client | None = None
        self._port: UdpPort | None = None
        self._configured: Preferences | None = None
        self._report = _NOTHING_PLAYED
        self._server_started = False
        self._now = 0.0

    @property
    def alone(self) -> bool:
        """Whether nobody else can be in this game."""
        return isinstance(self.destination, Solo | Practice | Replaying)

    def go(self, destination: Destination) -> None:
        self.leave()
        self.destination = destination
        self.retry()

    def retry(self) -> None:
        """Join the same place again. A server of the player's own is kept if it still runs: others may be on it."""
        destination, self.ending, self.failed = self.destination, "", False
        if isinstance(destination, Joining):
            self._look_up = in_background(lambda: resolve(destination.address, DEFAULT_PORT))
        elif isinstance(destination, Replaying):
            self._opening = in_background(lambda: ReplayPlayer(destination.path, destination.ends))
        elif destination and not (self._child and self._child.alive):
            try:
                self._start_child(destination, self._recording_flags() if isinstance(destination, Solo) else [])
            except Failure as failure:
                self._end(str(failure), failed=True)

    def leave(self) -> None:
        """Back to the title screen."""
        self._end("", failed=False)
        self._stop_child()
        self.destination = self._look_up = None

    def compiling(self) -> float | None:
        """The fraction of the first start's compilation that is done, or None if nothing is compiling."""
        fraction = self.loader.compiled
        if fraction is None:
            return None
        precompiling = self.destination is None and self._precompile_server()
        return min(fraction, _ALMOST_DONE) if precompiling or not self.loader.done else None

    def advance(self, now: float, controls: Controls) -> Frame:
        self._now = now
        if self.destination and not self.ending:
            try:
                frame = self._replay(self._opening, now, controls) if self._opening else self._play(now, controls)
            except (Failure, NetworkError) as error:
                self._end(str(error), failed=True)
            else:
                if frame.status != FrameStatus.ENDED:
                    return frame
                self._end(frame.notice, failed=bool(self._client and self._client.failed))
        return Frame(FrameStatus.ENDED, self.ending)

    def report(self) -> dict[str, object]:
        """The statistics of the last game that was joined or watched."""
        if self.replay_player:
            return _NOTHING_PLAYED | self.replay_player.report()
        return self._client.report() if self._client else self._report

    def _replay(self, opening: Future[ReplayPlayer], now: float, controls: Controls) -> Frame:
        if self.replay_player is None:
            replay_player = opening.result() if opening.done() else None  # a bad file need not wait for the compiler
            if replay_player is None or not self.loader.done:
                return Frame(FrameStatus.LOADING, "Opening the recording")
            self.replay_player = replay_player
        return self.replay_player.advance(now, controls)

    def _recording_flags(self) -> list[str]:
        flags = [f"--record-folder={self.replays}", f"--record-mb={self.preferences.replay_megabytes}"]
        return flags if self.preferences.record_solo else []

    def _play(self, now: float, controls: Controls) -> Frame:
        address = None if self._client and self._child and self._child.finished else self._address()
        if self._client is None:
            if not self.loader.done:
                return Frame(FrameStatus.LOADING, "Loading")
            if address is None:
                return Frame(FrameStatus.LOADING, self._child.activity() if self._child else "Looking for the server")
            self._client = self._dial(address, now)
        self._configure(self._client)
        return self._client.advance(now, controls)

    def _dial(self, address: Address, now: float) -> Client:
        self._port, self._configured = UdpPort.towards(address), None
        link, identity = SimulatedLink(self._port, PROFILES[self._link_name]), self._profile.identity
        password = password_of(self.destination)
        spectate = isinstance(self.destination, Joining) and self.destination.spectate
        name, own_server = self.preferences.name, self._child is not None
        client = Client(link, address, identity, name, now, self._link_name, password, spectate, own_server)
        self.chat = client.chat
        return client

    def _address(self) -> Address | None:
        if self._child:
            port = self._child.port()
            return ("127.0.0.1", port) if port else None
        return self._look_up.result() if self._look_up and self._look_up.done() else None

    def _configure(self, client: Client) -> None:
        """Apply the preferences only when they change, so as not to undo the key that toggles the server ghost."""
        old, new = self._configured, self.preferences
        if old is None or (old.field_of_view, old.ghost) != (new.field_of_view, new.ghost):
            client.configure(new.field_of_view, new.ghost)
        self._configured = new

    def _end(self, reason: str, failed: bool) -> None:
        self.ending, self.failed = reason, failed
        self._report = self.report()
        if self._client and self._port:
            self._client.leave(self._now)
            self._port.close()
        if self._opening:
            self._opening.add_done_callback(_close_replay)
        self._client = self._port = self.replay_player = self._opening = None
        self.chat = ChatState()

    def _precompile_server(self) -> bool:
        """Start a server once, so that it compiles beside the client and not after Play. True until it has."""
        with suppress(Failure):  # Play will meet it again, and show it
            if not self._server_started:
                self._server_started = True
                self._start_child(Solo(), [])
            if self._child and self._child.port() is None:
                return True
        self._stop_child()
        return False

    def _start_child(self, destination: Solo | Practice | Hosting, more_flags: list[str]) -> None:
        self._stop_child()
        self._server_started = True
        flags, profile = [*destination.flags(), *more_flags, *self._flags], self._profile
        key = profile.identity.public.hex()
        flags.append(f"--parent-key={key}")
        if isinstance(destination, Hosting):
            flags.append(f"--host-key={key}")
        self._child = ChildServer(self._script, flags, profile.folder, password_of(destination))

    def _stop_child(self) -> None:
        if self._child:
            self._child.close()
        self._child = None


def _close_replay(opening: Future[ReplayPlayer]) -> None:
    if not opening.exception():
        opening.result().close()
