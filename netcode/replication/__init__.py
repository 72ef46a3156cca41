"""State replication: delta compression, baselines, priorities, command buffers and clock synchronisation."""
