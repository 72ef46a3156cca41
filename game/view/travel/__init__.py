"""Draws the ship, its crew, and the flight from one planet to the next."""
