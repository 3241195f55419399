"""Small programs to start from. Run one with `python -m holecard_client.examples.NAME`."""
