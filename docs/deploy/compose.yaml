# Untried: written without a Docker engine at hand.
# KORTKVELD_URL=http://192.168.1.20:8000 docker compose -f docs/deploy/compose.yaml up
name: kortkveld
services:
  kortkveld:
    build:
      context: ../..
      dockerfile: docs/deploy/Dockerfile
    environment:
      # A container cannot see the address by which phones reach its host.
      KORTKVELD_URL: ${KORTKVELD_URL:?set it to the address that the phones will open}
    ports:
      - "8000:8000"
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    stop_grace_period: 2m
volumes:
  data:
