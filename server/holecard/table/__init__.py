"""A room, pure: a command turns a draft of the state into a new state and events, or is refused."""
