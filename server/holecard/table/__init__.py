"""A room, pure: (state, who, command, context) gives a new state and events, or a refusal."""
