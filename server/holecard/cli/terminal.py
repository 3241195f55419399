"""Other people's text, made safe to show on a terminal."""


def printable(text: str) -> str:
    """Spells out whatever could move the cursor, start a line or reorder one."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
