"""WebSocket connections, their limits, and the HTTP routes."""
