"""The server's side of an expedition: menu actions, the intermission, saves and results."""
