"""Who is on the planet besides players: the NPCs' spawner, the range's dummies, and flocks."""
