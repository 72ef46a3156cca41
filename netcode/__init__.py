"""Networking that knows no game. Internal: no name here is a public interface."""
