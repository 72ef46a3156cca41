"""Wears down the pieces that shots can break. Only the server gives any piece health."""

from game.core.kernels import inline, kernel
from game.core.vec import ZERO, Vec3
from game.planet.bvh import CollisionWorld
from game.planet.bvh_search import DONE, first_triangle, next_triangle
from game.planet.traces import Capsule, overlap_triangle, probe_of

RUINED = -1.0  # the health of a piece whose break is yet to be announced


@inline
def damage_piece(collision: CollisionWorld, piece: int, damage: float) -> None:
    state = collision.states[piece]
    if state.health > damage:
        state.health -= damage
    elif state.health > 0.0:
        state.health, collision.present[0].ruined = RUINED, True


@kernel
def blast_pieces(collision: CollisionWorld, centre: Vec3, radius: float, damage: float) -> None:
    """Deal all of `damage`, once, to each piece that the blast touches."""
    collision.present[0].blasts += 1
    ball = Capsule(centre, centre, radius)
    probe = probe_of(ball, ZERO)
    search = first_triangle(collision, probe)
    while search.triangle != DONE:
        face = collision.triangles[search.triangle]
        state = collision.states[face.piece]
        if (
            state.health > 0.0
            and state.last_blast != collision.present[0].blasts
            and overlap_triangle(face, ball)[0] > 0.0
        ):
            state.last_blast = collision.present[0].blasts
            damage_piece(collision, face.piece, damage)
        search = next_triangle(collision, probe, 1.0, search)
