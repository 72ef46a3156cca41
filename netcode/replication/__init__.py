"""Sending changing state cheaply: delta compression, baselines, priorities, command buffers and clocks."""
