"""What every part needs: errors, paths, storage, settings and processes."""
