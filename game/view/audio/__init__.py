"""Sound: recipes, their synthesis, and what is heard when. Only device.py knows Panda3D."""
