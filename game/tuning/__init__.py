"""TOML, validated into structs, packed into records for kernels."""
