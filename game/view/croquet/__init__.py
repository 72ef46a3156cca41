"""How a ball that orbits the planet is seen and heard."""
