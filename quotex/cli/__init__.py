"""What each command of `quotex` does. `cli.py` has their arguments."""
