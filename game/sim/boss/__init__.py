"""The Eight Ball, the boss of an expedition's last planet."""
