"""How the HUD and the menus are painted: the canvas, its letters, colours and widgets."""
