"""How the planet looks as it breaks. All of it is a function of the tick and of when each piece goes."""
