name: holecard

services:
  holecard:
    build: .
    environment:
      HOLECARD_STORE: redis://redis:6379
    ports:
      - "8021:8021"
    depends_on:
      redis:
        condition: service_healthy
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped

  redis:
    image: redis:8-alpine
    # Each commit is on disk before it is acknowledged, and nothing is ever evicted.
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - redis-data:/data
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  redis-data:
