"""A client that is being sent snapshots: where it looks from, and through whose eyes the host's rule lets it see."""

from typing import Annotated

from game.core.kernels import Array, ArrayLayout, Table, Vector, inline
from game.core.vec import length, vec
from game.server.replication.occlusion import OcclusionCache
from game.server.replication.visibility import Eyes, Senses, add_eyes
from game.sim.character.state import Character
from game.sim.limits import MAX_CHARACTERS, MAX_SEATS, NOBODY
from game.sim.net_state import Archetype, MoveMode
from game.tuning.tuning import Tuning


class Viewer:
    slot: int  # its own, or NOBODY for a spectator
    subject: int  # whom it follows, or NOBODY
    detached: bool  # with no subject, it moves `viewpoint` itself
    viewpoint: Vector  # from which distances are measured
    round_trip: float  # in seconds, with its jitter
    loss_margin: float  # seconds of motion to allow for, in case snapshots are lost
    may_watch_all: bool  # while it is dead,
    may_watch_team: bool  # or else its team mates
    killer: int  # and this slot
    last_sent: int  # the tick of its last snapshot
    priorities: Annotated[Array, ArrayLayout("f8", (MAX_CHARACTERS,))]
    eyes: Eyes  # as of that snapshot
    occlusion: OcclusionCache


@inline
def open_eyes(viewer: Viewer, characters: Table[Character], delay: float, senses: Senses, tuning: Tuning) -> None:
    """A spectator sees everything, and so does a player who is aboard the ship, and looks down from orbit."""
    eyes = viewer.eyes
    eyes.count, eyes.see_all = 0, True
    if viewer.slot == NOBODY:
        return
    me = characters[viewer.slot]
    is_dead = me.mode == MoveMode.DEAD
    eyes.see_all = me.aboard or (is_dead and viewer.may_watch_all)
    add_eyes(eyes, me, delay, senses, tuning)
    if viewer.subject != NOBODY:  # the SpectatePolicy has allowed it
        add_eyes(eyes, characters[viewer.subject], delay, senses, tuning)


@inline
def include_followable(distances: Array, viewer: Viewer, characters: Table[Character]) -> None:
    """Make relevant those whom a dead player may follow, so that the client can offer them. Not what they see."""
    me = characters[viewer.slot]
    for slot in range(MAX_SEATS if viewer.may_watch_team and me.mode == MoveMode.DEAD else 0):
        other = characters[slot]
        may_follow = slot != viewer.slot and (other.team == me.team or slot == viewer.killer)
        if may_follow and other.archetype == Archetype.PLAYER:
            distances[slot] = length(vec(other.position) - vec(viewer.viewpoint)) + 1.0
