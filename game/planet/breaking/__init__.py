"""How a planet comes apart: the pieces that it is cut into, and when each of them exists."""
