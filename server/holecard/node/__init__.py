"""The running process: live tables, timers, sessions and the lobby."""
