# The bot with PostgreSQL. Put DISCORD_TOKEN and POSTGRES_PASSWORD in .env, then: docker compose up -d
services:
  # Only its owner can read .env, so root copies it for the bot's user. The bot reads the copy itself.
  settings:
    build: .
    user: root
    entrypoint: [install, -o, battleship, -m, "600", /.env, /data/.env]
    volumes:
      - ./.env:/.env:ro
      - data:/data

  bot:
    build: .
    restart: unless-stopped
    stop_grace_period: 15s
    volumes:
      - data:/data
    environment:
      # This takes the place of any DATABASE_URL in .env, and the bot's log says so.
      DATABASE_URL: postgresql://battleship@postgres/battleship
      PGPASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
      WEB_HOST: ${WEB_URL:+0.0.0.0}
    # The site, which listens only if WEB_URL is set. WEB_HOST in .env is the address on this machine.
    ports:
      - "${WEB_HOST:-127.0.0.1}:${WEB_PORT:-8765}:${WEB_PORT:-8765}"
    depends_on:
      settings:
        condition: service_completed_successfully
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: battleship
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=battleship"]
      interval: 5s
      retries: 12

volumes:
  data:
  postgres:
