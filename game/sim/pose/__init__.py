"""Procedural animation: from a figure to the bodies that are drawn and hit."""
