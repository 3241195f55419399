"""Opaque bytes behind one narrow interface, on SQLite or Redis."""
