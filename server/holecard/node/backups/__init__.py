"""Copying a whole site: to a file, from one, or to another store."""
