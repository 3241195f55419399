"""Who the players are, and the chips that they carry from table to table."""
