"""Seeded trials of everything that reads what others wrote. `python -m tests.fuzz --help` runs them for longer."""
