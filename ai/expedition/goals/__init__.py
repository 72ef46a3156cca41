"""A rival's goals. Each rates its own utility, and the best is pursued."""
