"""Drawing the planet and its sky."""
