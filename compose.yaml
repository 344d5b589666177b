# Two servers and three workers on PostgreSQL, behind a TLS proxy. See docs/scaling.md.
name: shelfmark

x-shelfmark: &shelfmark
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://shelfmark@database/shelfmark
    PGPASSWORD: ${POSTGRES_PASSWORD:?Put a password in .env}
    SHELFMARK_PUBLIC_URL: https://${SHELFMARK_HOST:-localhost}
  volumes:
    - data:/data
    - cache:/cache
  depends_on:
    database:
      condition: service_healthy

services:
  database:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    command: postgres -c shared_buffers=1GB -c max_wal_size=8GB -c max_connections=200
    shm_size: 512mb
    environment:
      POSTGRES_USER: shelfmark
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put a password in .env}
    volumes:
      - database:/var/lib/postgresql
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username shelfmark
      interval: 2s
      retries: 60

  server:
    <<: *shelfmark
    command: serve --host 0.0.0.0 --no-jobs --trust-proxy
    scale: 2
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:3000/api/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]
      interval: 10s

  worker:
    <<: *shelfmark
    command: worker --threads 2
    scale: 3
    # Time to finish batches whose pictures download slowly.
    stop_grace_period: 2m

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports:
      - 80:80
      - 443:443
    configs:
      - source: proxy
        target: /etc/caddy/Caddyfile
    volumes:
      - certificates:/data

configs:
  proxy:
    content: |
      ${SHELFMARK_HOST:-localhost} {
        reverse_proxy {
          dynamic a server 3000 {
            refresh 5s
          }
          lb_try_duration 10s
        }
      }

volumes:
  database:
  data:
  cache:
  certificates:
