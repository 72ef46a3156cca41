"""Wonderfall itself. Internal: no name here is a public interface."""

VERSION = "0.1.0"
