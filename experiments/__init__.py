"""Runs, tables and benchmarks: everything that `make` drives."""
