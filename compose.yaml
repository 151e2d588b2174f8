# Bitdeck behind HTTPS, on a machine that a domain name points to. See docs/hosting.md.
name: bitdeck

services:
  bitdeck:
    build: .
    command: ["--url", "https://${DOMAIN:?Name your domain in the file .env, as DOMAIN=bitdeck.school.example}"]
    environment:
      BITDECK_CLASS_PASSPHRASE: ${BITDECK_CLASS_PASSPHRASE:-}
      # Only Caddy can reach this container, so its word on a player's address counts for the rate limits.
      FORWARDED_ALLOW_IPS: "*"
    volumes:
      - data:/data
    init: true
    restart: unless-stopped

  caddy:
    image: caddy:2
    configs:
      - source: caddyfile
        target: /etc/caddy/Caddyfile
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - certificates:/data
    restart: unless-stopped

configs:
  caddyfile:
    content: |
      ${DOMAIN} {
        reverse_proxy bitdeck:8000
      }

volumes:
  data:
  certificates:
