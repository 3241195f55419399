"""A running process. A command enters at dispatch.py."""
