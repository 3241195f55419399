# docker compose -f compose.yaml -f deploy/compose.tls.yaml up -d

services:
  proxy:
    ports: !override
      - "443:8021"
      - "80:8021"
    volumes:
      - ./deploy/listen-tls.conf:/etc/nginx/listen.conf:ro
      - ${HOLECARD_CERTIFICATES:?name the folder with fullchain.pem and privkey.pem}:/etc/nginx/certificates:ro
    healthcheck:
      test: [CMD, curl, -fsSk, --noproxy, "*", "https://127.0.0.1:8021/healthz"]
