"""The speaker linker: which name, if any, an author bears, and what the text says of them."""
