"""Users' files into articles."""
