# One process on SQLite: docker compose up -d
services:
  bot:
    build: .
    env_file: .env
    environment:
      METRICS_PORT: "9100"
    volumes:
      - data:/app/data
    # A refused token exits before it uses a gateway login, so restarting can't burn them.
    restart: unless-stopped
    init: true
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:9100/health')"]
      interval: 30s
      start_period: 60s

volumes:
  data:
