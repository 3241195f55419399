# Two nodes behind nginx on a persistent Redis, at http://localhost:8021. See docs/deploying.md.

name: holecard

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

x-node: &node
  <<: *service
  build: .
  environment:
    HOLECARD_STORE: redis://redis:6379
    # A node publishes no port, so a private address that connects is the proxy's.
    HOLECARD_TRUST_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    # These come from your shell or from a .env file, if they are set there.
    HOLECARD_PUBLIC_URL:
    HOLECARD_ALLOW_ORIGIN:
    HOLECARD_ALLOW_FRAME:
    HOLECARD_WORKERS:
    HOLECARD_LIMIT:
    HOLECARD_HISTORY_ROUNDS:
    HOLECARD_HOUSE_TABLES:
    HOLECARD_LOG_LEVEL:
    HOLECARD_LOG_JSON:
  networks:
    front:
      aliases: [nodes]
    store:
  depends_on:
    redis:
      condition: service_healthy
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]

services:
  proxy:
    <<: *service
    image: nginx:stable-alpine
    ports:
      - "8021:8021"
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/nginx.conf:ro
      - ./deploy/listen.conf:/etc/nginx/listen.conf:ro
    networks: [front]
    depends_on:
      node1:
        condition: service_healthy
      node2:
        condition: service_healthy
    healthcheck:
      test: [CMD, curl, -fsS, --noproxy, "*", "http://127.0.0.1:8021/healthz"]
      interval: 5s
      timeout: 5s

  # Two services and not two replicas, so that they can be replaced one at a time.
  node1: *node
  node2: *node

  redis:
    <<: *service
    image: redis:8-alpine
    # Each commit is on disk before it is acknowledged, and nothing is ever evicted.
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - redis-data:/data
    # It has no password: only the nodes share its network.
    networks: [store]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 2s
      retries: 30

networks:
  front:
  store:
    internal: true

volumes:
  redis-data:
