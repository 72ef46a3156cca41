"""Bullets, blades, the view of others that they are tested against, and damage."""
