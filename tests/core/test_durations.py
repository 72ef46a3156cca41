"""Lengths of time, as people type and read them."""

from game.core.durations import duration_in, in_words


def test_a_time_is_understood_as_people_type_it():
    typed = {"10m": 600, "10 MIN": 600, "10 mins": 600, "1,5 hours": 5400, "1h 30m": 5400, "2 hrs": 7200, "45s": 45}
    typed |= {"1d": 86_400, "1 week": 604_800}
    typed |= dict.fromkeys(("10", "0m", "-5m", "ten minutes", "5 months", "5ms", "999999w", ""))
    assert {text: duration_in(text) for text in typed} == typed


def test_a_time_is_said_in_one_unit():
    said = {0.2: "1 second", 60: "1 minute", 599.9: "10 minutes", 3600: "1 hour", 5400: "90 minutes", 7200: "2 hours"}
    assert {seconds: in_words(seconds) for seconds in said} == said
