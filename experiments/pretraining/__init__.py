"""Word vectors and taggers."""
