"""The game's wire protocol: commands, snapshots, events and reliable messages."""

DEFAULT_PORT = 28765
