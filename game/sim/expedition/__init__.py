"""The rules that make a round part of an expedition: cargo, upgrades, and a planet that falls apart."""
