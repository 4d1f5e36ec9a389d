# Two processes, four shards, one PostgreSQL. Add POSTGRES_PASSWORD (letters and digits) to .env,
# then: docker compose -f compose.sharded.yaml up -d
x-environment: &environment
  DATABASE_URL: postgresql://solitaire:${POSTGRES_PASSWORD:?set it in .env}@postgres/solitaire
  SHARD_COUNT: "4"
  METRICS_PORT: "9100"
  METRICS_HOST: 0.0.0.0

x-bot: &bot
  extends: { file: compose.yaml, service: bot }
  depends_on:
    postgres: { condition: service_healthy }

services:
  shards-0-1:
    <<: *bot
    environment: { <<: *environment, SHARD_IDS: "0,1" }
  shards-2-3:
    <<: *bot
    environment: { <<: *environment, SHARD_IDS: "2,3" }
  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: solitaire
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, -U, solitaire]
      interval: 5s

volumes:
  data:
  postgres:
