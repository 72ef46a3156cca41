"""Wonderfall itself. Internal: no name here is a public interface."""
