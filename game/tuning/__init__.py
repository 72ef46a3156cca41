"""Tuning: TOML files, validated into structs, and packed into records for kernels."""
