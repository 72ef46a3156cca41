"""What is seen and heard of upgrades and their pairs in use."""
