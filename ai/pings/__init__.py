"""Bots that follow the pings of their human team mates, and ping for them."""
