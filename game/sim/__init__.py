"""The simulation: the only writer of the world. It has no clock, socket or file."""
