# From this folder: DOMAIN=cards.example.org TZ=America/Chicago docker compose up --detach --build
name: scorekeeper

services:
  app:
    build:
      context: ../..
      dockerfile: docs/docker/Dockerfile
    restart: unless-stopped
    cap_drop: [ALL]
    environment:
      SCOREKEEPER_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN to this server's name}
      # No port is published, so only Caddy and this computer can connect.
      SCOREKEEPER_TRUSTED_PROXY: 10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16
      # Games are dated by it. In UTC, an American evening is tomorrow.
      TZ: ${TZ:?Set TZ to the club's time zone, such as America/Chicago}
    volumes:
      - data:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
      APP: app:8000
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  certificates:
