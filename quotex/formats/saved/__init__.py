"""quotex's own output, written so that it can be read back: lines of JSONL and rows of a sheet."""
