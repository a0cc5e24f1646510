"""The Python interface, and the results that it gives."""

from quotex.extraction.interface import (
    LANGUAGES,
    LONGEST,
    SYSTEMS,
    ModelSpec,
    System,
    check_length,
    extract,
    extract_many,
)

__all__ = ["LANGUAGES", "LONGEST", "SYSTEMS", "ModelSpec", "System", "check_length", "extract", "extract_many"]
