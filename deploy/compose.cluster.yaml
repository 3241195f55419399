# The nodes on a Redis Cluster of three primaries with two replicas each. See docs/cluster.md.
#
#   docker compose -f compose.yaml -f deploy/compose.cluster.yaml up -d

x-redis: &redis
  image: redis:8-alpine
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local
  command: >-
    redis-server --cluster-enabled yes --cluster-node-timeout 5000 --repl-diskless-sync-delay 0
    --appendonly yes --appendfsync always --maxmemory-policy noeviction
  healthcheck:
    test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
    interval: 2s
    retries: 30

x-node: &node
  environment:
    HOLECARD_STORE: redis+cluster://redis1,redis2,redis3
    HOLECARD_WAIT_REPLICAS: "1"

services:
  node1: *node
  node2: *node

  # The nodes wait for this service. Here it forms the cluster once, and then only watches it.
  redis:
    init: true
    command:
      - sh
      - -c
      - |
        if [ "$$(redis-cli -h redis1 cluster nodes | grep -c .)" = 1 ]; then
          redis-cli --cluster create $$SERVERS --cluster-replicas 2 --cluster-yes || exit 1
        fi
        exec sleep infinity
    environment:
      SERVERS: >-
        172.30.21.11:6379 172.30.21.12:6379 172.30.21.13:6379
        172.30.21.14:6379 172.30.21.15:6379 172.30.21.16:6379
        172.30.21.17:6379 172.30.21.18:6379 172.30.21.19:6379
    depends_on:
      redis1: { condition: service_healthy }
      redis2: { condition: service_healthy }
      redis3: { condition: service_healthy }
      redis4: { condition: service_healthy }
      redis5: { condition: service_healthy }
      redis6: { condition: service_healthy }
      redis7: { condition: service_healthy }
      redis8: { condition: service_healthy }
      redis9: { condition: service_healthy }
    healthcheck:
      test: [CMD-SHELL, "redis-cli -h redis1 cluster info | grep -q cluster_state:ok"]

  # A cluster's servers remember each other by address, so the addresses are fixed.
  redis1:
    <<: *redis
    volumes: ["redis1-data:/data"]
    networks: { store: { ipv4_address: 172.30.21.11 } }
  redis2:
    <<: *redis
    volumes: ["redis2-data:/data"]
    networks: { store: { ipv4_address: 172.30.21.12 } }
  redis3:
    <<: *redis
    volumes: ["redis3-data:/data"]
    networks: { store: { ipv4_address: 172.30.21.13 } }
  redis4:
    <<: *redis
    volumes: ["redis4-data:/data"]
    networks: { store: { ipv4_address: 172.30.21.14 } }
  redis5:
    <<: *redis
    volumes: ["redis5-data:/data"]
    networks: { store: { ipv4_address: 172.30.21.15 } }
  redis6:
    <<: *redis
    volumes: ["redis6-data:/data"]
    networks: { store: { ipv4_address: 172.30.21.16 } }
  redis7:
    <<: *redis
    volumes: ["redis7-data:/data"]
    networks: { store: { ipv4_address: 172.30.21.17 } }
  redis8:
    <<: *redis
    volumes: ["redis8-data:/data"]
    networks: { store: { ipv4_address: 172.30.21.18 } }
  redis9:
    <<: *redis
    volumes: ["redis9-data:/data"]
    networks: { store: { ipv4_address: 172.30.21.19 } }

networks:
  store:
    ipam:
      config:
        - subnet: 172.30.21.0/24
          ip_range: 172.30.21.128/25

volumes:
  redis1-data:
  redis2-data:
  redis3-data:
  redis4-data:
  redis5-data:
  redis6-data:
  redis7-data:
  redis8-data:
  redis9-data:
