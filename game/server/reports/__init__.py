"""The shot audit: how the server judged a hit or a kill."""
