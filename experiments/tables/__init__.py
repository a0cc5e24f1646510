"""`make tables`: render stored runs. It needs no corpus and no compiler, and gives the same bytes each time."""
