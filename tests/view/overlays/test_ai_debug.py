"""The AI debug overlay."""

import numpy as np

from game.sim.ai_debug import AiDebugState, LinkKind, RememberedContact, Waypoint
from game.view.effects.immediate_draw import ImmediateDraw
from game.view.hud.drawing.canvas import Canvas
from game.view.input.mapper import Panels
from game.view.overlays.ai_debug import LINK_COLOURS, draw_ai_state
from tests.support.screen import pixels
from tests.view.frames import Set, picture_on


def draw(context, play, mind):
    """The renderer and its canvas."""
    view, canvas, sketch = (
        play.scene.viewpoint,
        Canvas(context.base),
        ImmediateDraw(context.glow, 1, through_walls=True),
    )
    context.place_camera(view.position, view.forward, view.up, view.fov_degrees, 0.0)
    canvas.begin()
    draw_ai_state(sketch, canvas, 0, 0, play.scene, mind)
    sketch.flush(tuple(context.base.win.size))
    canvas.finish()
    return pixels(context), canvas


def test_a_path_is_coloured_by_its_links_and_the_rest_is_put_in_words(open_context, said):
    play = Set()
    path = [Waypoint(tuple(play.at(link * 0.6 - 2.0, 2)), link) for link in LinkKind]
    memories = [
        RememberedContact(0, tuple(play.at(-3, 6)), 1.0, True),
        RememberedContact(2, tuple(play.at(4, 6)), 0.4, False),
    ]
    eye, cover = tuple(play.at(-4, 9, 1.6)), tuple(play.at(1, 8))
    mind = AiDebugState(1, "flanking", eye, tuple(-play.right), 110.0, 30.0, 20.0, memories, path, cover)
    picture, canvas = draw(open_context((1280, 720)), play, mind)
    for link in list(LinkKind)[1:]:
        x, y = canvas.project(play.at(link * 0.6 - 2.25, 2, 0.15))
        assert np.allclose(picture[int(y), int(x)] / 255, LINK_COLOURS[link][:3], atol=0.1), link
    assert {"flanking", "cover", "vault", "boost", "1 in sight, 1 remembered", "Hears a shot at 20 m"} <= set(said)
    assert said["Alice 100%"][2] < said["cover"][0] < said["Zoë 40%"][0]


def test_the_renderer_shows_the_ai_state_of_its_scene(context, said):
    play = Set()
    play.scene.ai_debug = AiDebugState(
        1, "guarding", tuple(play.at(3, 7, 1.6)), tuple(play.right), 90.0, 30.0, 20.0, [], [], None
    )
    picture_on(context).show(play.frame, Panels(), 0.0)
    assert {"guarding", "MIND OF HATTER, SLOT 1"} <= set(said)


def test_an_ai_state_at_the_limits_of_its_message_is_drawn(context, said):
    nowhere = (0.0, 0.0, 0.0)
    memories, path = [RememberedContact(255, nowhere, 0.0, False)], [Waypoint(nowhere, LinkKind.DROP)]
    draw(context, Set(), AiDebugState(255, "\x01W" * 40, nowhere, nowhere, 360.0, 0.0, 1000.0, memories, path, nowhere))
    assert "Sees 0 m, over 360°" in said
