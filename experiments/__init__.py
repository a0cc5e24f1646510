"""Runs, tables and benchmarks: everything that `make` drives."""

import quotex  # noqa: F401  (it keeps this package's released import paths working too)
