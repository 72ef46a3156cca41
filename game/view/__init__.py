"""The window. The only package that imports Panda3D."""
