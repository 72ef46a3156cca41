"""The characters and hats that players wear, and the deeds that are counted. It reads assets/cast/."""
