"""The shot audit of the player's own death: shown only on request, until they next die or respawn."""

from msgspec.structs import replace

from game.client.frame import Scene
from game.core.text import MAX_NAME, clean
from game.protocol.messages import KillAudit

_SAME_DEATH = 1.0  # seconds by which an audit may come before the snapshot that shows the death


class DeathRecap:
    def __init__(self) -> None:
        self._audit: KillAudit | None = None
        self._read_at, self._dead, self._open = 0.0, False, False

    def read(self, audit: KillAudit, now: float) -> None:
        self._audit, self._read_at = replace(audit, killer_name=clean(audit.killer_name, MAX_NAME)), now

    def update(self, scene: Scene, toggled: bool, now: float) -> KillAudit | None:
        """The audit to show, if any. Call once a frame."""
        dead = (scene.spectator or scene.hud).respawn_seconds is not None
        if dead != self._dead:
            self._dead, self._open = dead, False
            if dead and now - self._read_at > _SAME_DEATH:
                self._audit = None
        self._open ^= toggled
        return self._audit if self._open else None
