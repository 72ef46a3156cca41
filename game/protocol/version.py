"""The number that both ends must share."""

PROTOCOL = 3
