"""Writes the protocol's reference, and the page's types and bundle. Run scripts/generate."""
