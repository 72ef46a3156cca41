"""2D drawing for the HUD and the menus: the canvas, the font atlas, colours and widgets."""
