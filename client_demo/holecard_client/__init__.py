"""The Python client for Holecard."""
