"""One module for each model of character."""
