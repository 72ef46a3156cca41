"""Making pings, and keeping those of the team."""
