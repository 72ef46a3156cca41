"""Compiling kernels with numba, the records that they work on, and their cache."""
