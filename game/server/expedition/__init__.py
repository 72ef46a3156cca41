"""The server's side of an expedition: orders, the intermission, saves and results."""
