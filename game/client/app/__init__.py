"""The client as a program: from the title screen to a game and back, and the main loop."""
