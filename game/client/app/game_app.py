"""Moves the application through its states, from the title screen to a game and back."""

from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from game.client.app.child_server import ChildServer
from game.client.app.destinations import Destination, Hosting, Joining, Practice, Replaying, Solo
from game.client.app.loader import Loader
from game.client.app.logbook import Logbook
from game.client.app.states import (
    TRANSITIONS,
    AtTitle,
    Ended,
    InGame,
    InReplay,
    Resolving,
    StartingServer,
    State,
    child_of,
)
from game.client.background import in_background
from game.client.chat import ChatState
from game.client.client import Client
from game.client.frame import Frame, FrameStatus
from game.client.net.role_lock import RoleLock
from game.client.prediction.controls import Controls
from game.client.replay.player import OPENING, ReplayPlayer
from game.client.settings.preferences import Preferences
from game.core.errors import Failure
from game.planet.planet import Planet
from game.protocol import DEFAULT_PORT
from game.protocol.cast import Outfit
from game.tuning.cast.wardrobe import NO_HAT
from netcode.security.identity import IdentityError, Profile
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
        self.chat = ChatState()
        self.logbook = Logbook()  # a scripted pilot's is never stored
        self.unattended = False  # a script runs it, so no lobby waits for it
        self.replays = replays or profile.folder / "replays"  # the folder of recordings
        self._profile, self._script, self._flags, self._link_name = profile, server_script, server_flags, link_name
        self._state: State = AtTitle()
        self._report = _NOTHING_PLAYED
        self._server_started = False
        self._now = 0.0

    @property
    def alone(self) -> bool:
        """Whether nobody else can be in this game."""
        return isinstance(self.destination, Solo | Practice | Replaying)

    @property
    def ending(self) -> str:
        """Why the game ended, until the player has moved on."""
        return self._state.reason if isinstance(self._state, Ended) else ""

    @property
    def failed(self) -> bool:
        return isinstance(self._state, Ended) and self._state.failed

    @property
    def outfit(self) -> Outfit:
        """What the player wears. A change of the preferences reaches the server by itself."""
        hat = self.preferences.hat
        return Outfit(self.preferences.character, hat if self.logbook.has_earned(hat) else NO_HAT)

    @property
    def replay_player(self) -> ReplayPlayer | None:
        return self._state.watching if isinstance(self._state, InReplay) else None

    @property
    def upcoming_planet(self) -> Planet | None:
        """One that the picture will cut to, with no flight."""
        if isinstance(self._state, InGame):
            return self._state.client.upcoming_planet
        return self.replay_player.upcoming_planet if self.replay_player else None

    @property
    def role_lock(self) -> RoleLock:
        return self._state.client.role_lock if isinstance(self._state, InGame) else RoleLock()

    def go(self, destination: Destination) -> None:
        self.leave()
        self.destination = destination
        self._set_out(destination)

    def retry(self) -> None:
        """Join the same place again, after the game has ended."""
        if self.destination and isinstance(self._state, Ended):
            self._set_out(self.destination)

    def retry_with_new_identity(self) -> None:
        try:
            self._profile.renew()
        except IdentityError as error:
            self._end(str(error), failed=True)
        else:
            self.retry()

    def leave(self) -> None:
        """Back to the title screen."""
        self._enter(AtTitle())
        self.destination = None

    def compiling(self) -> float | None:
        """The fraction of the first start's compilation that is done, or None if nothing is compiling."""
        fraction = self.loader.compiled
        if fraction is None:
            return None
        precompiling = isinstance(self._state, AtTitle) and self._precompile_server()
        return min(fraction, _ALMOST_DONE) if precompiling or not self.loader.done else None

    def advance(self, now: float, controls: Controls) -> Frame:
        self._now = now
        self.logbook.save_if_due(now)
        try:
            frame = self._step(now, controls)
        except (Failure, NetworkError) as error:
            self._end(str(error), failed=True)
            return Frame(FrameStatus.ENDED, self.ending)
        if frame.status == FrameStatus.ENDED and isinstance(state := self._state, InGame | InReplay):
            self._end(frame.notice, failed=isinstance(state, InGame) and state.client.failed)
        return frame

    def report(self) -> dict[str, object]:
        """The statistics of the last game that was joined or watched."""
        if self.replay_player:
            return _NOTHING_PLAYED | self.replay_player.report()
        return self._state.client.report() if isinstance(self._state, InGame) else self._report

    def _enter(self, new: State) -> None:
        """Every transition goes through here, and releases what the old state held and the new one does not."""
        old = self._state
        assert type(new) in TRANSITIONS[type(old)], f"{type(old).__name__} cannot lead to {type(new).__name__}"
        self._report = self.report()
        self._state, self.chat = new, new.client.chat if isinstance(new, InGame) else ChatState()
        if isinstance(old, InGame):
            old.client.leave(self._now)
            old.port.close()
        elif isinstance(old, InReplay):
            old.player.add_done_callback(_close_replay)
        if (child := child_of(old)) and child is not child_of(new):
            child.close()

    def _end(self, reason: str, failed: bool) -> None:
        self._enter(Ended(reason or "The game has ended.", failed, child_of(self._state)))

    def _set_out(self, destination: Destination) -> None:
        if isinstance(destination, Joining):
            self._enter(Resolving(in_background(lambda: resolve(destination.address, DEFAULT_PORT))))
        elif isinstance(destination, Replaying):
            self._enter(
                InReplay(in_background(lambda: ReplayPlayer(destination.path, destination.ends, in_background)))
            )
        elif (child := child_of(self._state)) and child.alive:
            self._enter(StartingServer(child))
        else:
            try:
                self._enter(StartingServer(self._start_child(destination)))
            except Failure as failure:
                self._end(str(failure), failed=True)

    def _step(self, now: float, controls: Controls) -> Frame:
        """A bad address, file or server is reported at once, without waiting for the loader."""
        match state := self._state:
            case StartingServer(child):
                port = child.port()
                return self._dial(("127.0.0.1", port) if port else None, child.activity(), controls)
            case Resolving(address):
                return self._dial(address.result() if address.done() else None, "Looking for the server", controls)
            case InGame(client):
                if state.child and not state.child.finished:
                    state.child.port()  # which raises if it has died
                self._configure(state)
                frame = client.advance(now, controls)
                self._keep_log(client, frame)
                return frame
            case InReplay(player):
                opened = player.result() if player.done() else None
                if opened is None or not self.loader.done:
                    return Frame(FrameStatus.LOADING, OPENING)
                state.watching = opened
                return opened.advance(now, controls)
        return Frame(FrameStatus.ENDED, self.ending)

    def _dial(self, address: Address | None, waiting_for: str, controls: Controls) -> Frame:
        if not self.loader.done:
            return Frame(FrameStatus.LOADING, "Loading")
        if address is None:
            return Frame(FrameStatus.LOADING, waiting_for)
        port, child = UdpPort.towards(address), child_of(self._state)
        link, name = SimulatedLink(port, PROFILES[self._link_name]), self.preferences.name
        if isinstance(joining := self.destination, Joining):
            identity, password, spectate = self._profile.guest_identity, joining.password, joining.spectate
        else:  # a server of the player's own knows their key, and asks them for no password
            identity, password, spectate = self._profile.identity, "", False
        greeting = password, spectate
        client = Client(
            link,
            address,
            identity,
            name,
            self._now,
            self._link_name,
            *greeting,
            bool(child),
            in_background,
            self.unattended,
            self.outfit,
        )
        self._enter(InGame(client, port, child))
        return self._step(self._now, controls)

    def _configure(self, game: InGame) -> None:
        """Apply the preferences only when they change, so as not to undo the key that toggles the server ghost."""
        old, new = game.configured, self.preferences
        if old is None or (old.field_of_view, old.ghost) != (new.field_of_view, new.ghost):
            game.client.configure(new.field_of_view, new.ghost)
        game.configured, game.client.outfit = new, self.outfit

    def _keep_log(self, client: Client, frame: Frame) -> None:
        """Only a server tells of deeds, and only to those with a seat, so a replay or a spectator earns nothing."""
        if frame.scene is None:
            self.logbook.begin_planet()
        if client.deeds:
            self.logbook.note(client.deeds)
            client.deeds.clear()

    def _precompile_server(self) -> bool:
        """Start a server once, so that it compiles beside the client and not after Play. True until it has."""
        with suppress(Failure):  # Play will meet it again, and show it
            if not self._server_started:
                self._enter(AtTitle(self._start_child(Solo())))
            if (child := child_of(self._state)) and child.port() is None:
                return True
        self._enter(AtTitle())
        return False

    def _start_child(self, destination: Solo | Practice | Hosting) -> ChildServer:
        self._server_started = True
        key = self._profile.identity.public.hex()
        flags = [*destination.flags(), *self._flags, f"--parent-key={key}"]
        passwords = "", ""
        if isinstance(destination, Hosting):
            flags += [f"--host-key={key}", f"--record-folder={self.replays}"]
            passwords = destination.password, destination.spectator_password
        if isinstance(self.destination, Solo) and self.preferences.record_solo:
            flags += [f"--record-folder={self.replays}", f"--record-mb={self.preferences.replay_megabytes}"]
        return ChildServer(self._script, flags, self._profile.folder, *passwords)


def _close_replay(opening: Future[ReplayPlayer]) -> None:
    if not opening.exception():
        opening.result().close()
