"""Writes the files that come from the protocol's models. Run it with scripts/generate."""
