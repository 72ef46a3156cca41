"""The server as a program: its flags, its tick loop, its threads and its log."""
