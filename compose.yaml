# One process on SQLite: docker compose up -d
services:
  bot:
    build: .
    env_file: .env
    environment:
      METRICS_PORT: "9100"
    volumes:
      - data:/app/data
    # For the web board, set WEB_URL in .env, and point your proxy at this port:
    # ports: ["127.0.0.1:8080:8080"]
    # Safe with a refused token: the bot exits before it uses one of the day's gateway logins.
    restart: unless-stopped
    init: true
    stop_grace_period: 30s
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:9100/health')"]
      interval: 30s
      start_period: 60s

volumes:
  data:
