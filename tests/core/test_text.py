import pytest

from game.core.text import unique_name


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Zoe\u0308", "Zoë"),
        ("李雷", "李雷"),
        ("a\nb\u00a0c", "a b c"),
        ("\u202eevil\x01red\x02\x1b[2J", "evilred[2J"),
        ("\u00a0\u3164\u200b", "Player"),
        ("x" * 300, "x" * 24),
        ("Alice", "Alice 3"),
    ],
)
def test_a_name_is_one_visible_line_and_unique(typed, shown):
    assert unique_name(typed, {"Alice", "Alice 2"}) == shown
