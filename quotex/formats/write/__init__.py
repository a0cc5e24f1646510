"""Results into text, JSONL, sheets and pages."""
