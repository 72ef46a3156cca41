"""How the pings of a team look and sound."""
