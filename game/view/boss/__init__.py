"""How the boss looks and sounds: its body, its warnings, its bar and its part of the map."""
