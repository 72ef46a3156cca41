"""Sound definitions, their synthesis, and when each is played. Only device.py calls Panda3D's audio."""
