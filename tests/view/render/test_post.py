"""The render scale, and changing the quality of a stage that is in use."""

import numpy as np
import pytest
from direct.filter.FilterManager import FilterManager

from game.view.input.mapper import Panels
from tests.support.screen import pixels
from tests.view.frames import Set, picture_on

SIZE = 320, 180


def drawn(stage):
    picture_on(stage).show(Set().frame, Panels(), 0.0)
    return pixels(stage)


@pytest.mark.parametrize("quality", ["low", "medium"])
def test_half_the_scale_draws_the_same_view_into_a_quarter_of_the_pixels(open_stage, quality):
    stage = open_stage(SIZE, quality)
    full = drawn(stage)
    stage.post.set_scale(0.5)
    half = pixels(stage)
    assert (160, 90) in [tuple(output.size) for output in stage.base.graphics_engine.get_windows()]
    assert 0.5 < np.abs(full - half).mean() < 10
    stage.post.set_scale(1.0)
    assert np.abs(full - pixels(stage)).mean() < 0.1


def test_a_rebuilt_stage_looks_like_one_that_was_opened_so(open_stage):
    expected = drawn(open_stage(SIZE, "medium"))
    stage = open_stage(SIZE, "low")
    assert np.abs(drawn(stage) - expected).mean() > 1
    stage = stage.rebuilt("medium")
    assert np.abs(drawn(stage) - expected).mean() < 0.1
    stage.post.close()


@pytest.mark.parametrize(
    ("refuses", "blooms"),
    [
        pytest.param(lambda _name, properties: properties.multisamples, True, id="multisampling"),
        pytest.param(lambda name, _properties: name == "filter-stage", False, id="the bloom's buffers"),
        pytest.param(lambda _name, _properties: True, False, id="every buffer"),
    ],
)
def test_the_world_is_drawn_whichever_buffer_the_driver_refuses(open_stage, monkeypatch, refuses, blooms):
    expected, create = drawn(open_stage(SIZE, "high")), FilterManager.createBuffer

    def choosy(filters, name, *arguments, fbprops):
        return None if refuses(name, fbprops) else create(filters, name, *arguments, fbprops=fbprops)

    monkeypatch.setattr(FilterManager, "createBuffer", choosy)
    stage = open_stage(SIZE, "high")
    assert stage.post.blooms == blooms
    assert np.abs(drawn(stage) - expected).mean() < 10
