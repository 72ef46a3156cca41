"""The host's commands, and the console that takes them."""
