# `docker compose up -d` builds and starts a server. docs/hosting.md has the rest.
services:
  server:
    build:
      context: .
      dockerfile: Containerfile
    restart: unless-stopped
    ports:
      - "27460:27460/tcp"
      - "27460:27460/udp"
    volumes:
      - data:/data
    # Any key of server.toml can be set as HOLLOW_KEY. An empty one counts as not set.
    environment:
      HOLLOW_NAME: ${HOLLOW_NAME:-}
      HOLLOW_MOTD: ${HOLLOW_MOTD:-}
      HOLLOW_PASSWORD: ${HOLLOW_PASSWORD:-}
      HOLLOW_PUBLIC_MAP: ${HOLLOW_PUBLIC_MAP:-}
    # Repeated here, because an image in the OCI format cannot hold a health check.
    healthcheck:
      test: ["CMD", "hollow-server", "admin", "health"]
      interval: 30s
      timeout: 10s
      start_period: 5m
    stop_grace_period: 2m
    cap_drop: [ALL]

volumes:
  data:
