"""The three-stage system of Henriques (2017)."""
