"""The cuts of a player's view: to someone whom they follow while they are out, and back to their new life."""

from game.client.frame import Scene, Viewpoint
from game.client.net.snapshot_decoder import SNAPSHOTS_TO_FILL, SnapshotDecoder
from game.sim.limits import SNAPSHOT_TICKS


class CutDelay:
    """Holds the last view until the server has sent those who are around the next one, or they would pop in."""

    def __init__(self, decoder: SnapshotDecoder) -> None:
        self.awaits_respawn = False  # from a death until the cut to the new life
        self._decoder = decoder
        self._viewpoint: Viewpoint | None = None  # of the last frame
        self._deadline: int | None = None  # the tick of the last snapshot that is waited for

    def apply(self, scene: Scene, is_dead: bool, awaits_subject: bool, newest: int) -> None:
        if is_dead:
            self.awaits_respawn, self._deadline = True, None
        elif self.awaits_respawn:  # a crowd around the spawn does not fit in one snapshot
            self._deadline = self._deadline or newest + SNAPSHOTS_TO_FILL * SNAPSHOT_TICKS
            self.awaits_respawn = self._decoder.has_newcomers and newest < self._deadline
        if self._viewpoint and (awaits_subject or (self.awaits_respawn and not is_dead)):
            scene.viewpoint, scene.hud.names_in_sight = self._viewpoint, []
        self._viewpoint = scene.viewpoint
