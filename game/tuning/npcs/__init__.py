"""The tuning of enemies, beyond what the table of species holds."""
