"""A player's data, wherever it is: downloading it, and taking their name out of it."""
