"""What can go wrong, apart from a `Refusal`."""


class Disconnected(ConnectionError):
    """The server cannot be reached, or the client is closed. The command was not sent."""


class OutcomeUnknown(ConnectionError):
    """A command went out, and may or may not have taken effect. The table's view tells which."""


class FellBehind(Exception):
    """A stream of messages was not read in time, so it ends here. The table's view is intact."""
