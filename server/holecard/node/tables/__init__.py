"""The tables that this node holds in memory, with their connections, timers and bots."""
