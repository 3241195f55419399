"""Files of round records: reading them, and reporting on them in a terminal."""
