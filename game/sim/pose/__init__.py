"""Procedural animation: from a net state to the bones that are drawn and hit."""
