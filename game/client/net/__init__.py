"""What comes from the server: snapshots, their validation, and clock synchronisation."""
