"""How elites look and sound."""
