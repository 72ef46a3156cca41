"""Finds the nodes and links of a planet, before its round begins."""
