"""Tokens, vocabularies, taggers and skip-gram vectors."""
