"""The render scale, and changing the quality of a render context that is in use."""

import numpy as np
import pytest
from direct.filter.FilterManager import FilterManager

from game.view.input.mapper import Panels
from tests.support.screen import pixels
from tests.view.frames import Set, picture_on

SIZE = 320, 180


def drawn(context):
    picture_on(context).show(Set().frame, Panels(), 0.0)
    return pixels(context)


@pytest.mark.parametrize("quality", ["low", "medium"])
def test_half_the_scale_draws_the_same_view_into_a_quarter_of_the_pixels(open_context, quality):
    context = open_context(SIZE, quality)
    full = drawn(context)
    context.post.set_scale(0.5)
    half = pixels(context)
    assert (160, 90) in [tuple(output.size) for output in context.base.graphics_engine.get_windows()]
    assert 0.5 < np.abs(full - half).mean() < 10
    context.post.set_scale(1.0)
    assert np.abs(full - pixels(context)).mean() < 0.1


def test_a_rebuilt_context_looks_like_one_that_was_opened_so(open_context):
    expected = drawn(open_context(SIZE, "medium"))
    context = open_context(SIZE, "low")
    assert np.abs(drawn(context) - expected).mean() > 1
    context = context.rebuilt("medium")
    assert np.abs(drawn(context) - expected).mean() < 0.1
    context.post.close()


@pytest.mark.parametrize(
    ("refuses", "blooms"),
    [
        pytest.param(lambda _name, properties: properties.multisamples, True, id="multisampling"),
        pytest.param(lambda name, _properties: name == "filter-stage", False, id="the bloom's buffers"),
        pytest.param(lambda _name, _properties: True, False, id="every buffer"),
    ],
)
def test_the_world_is_drawn_whichever_buffer_the_driver_refuses(open_context, monkeypatch, refuses, blooms):
    expected, create = drawn(open_context(SIZE, "high")), FilterManager.createBuffer

    def choosy(filters, name, *arguments, fbprops):
        return None if refuses(name, fbprops) else create(filters, name, *arguments, fbprops=fbprops)

    monkeypatch.setattr(FilterManager, "createBuffer", choosy)
    context = open_context(SIZE, "high")
    assert context.post.blooms == blooms
    assert np.abs(drawn(context) - expected).mean() < 10
