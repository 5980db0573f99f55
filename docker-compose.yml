# Needs POSTGRES_PASSWORD in the environment, or in a file named .env. See docs/running.md.
services:
  app:
    build: .
    restart: unless-stopped
    environment:
      TOUCHLINE_DATABASE_URL: postgresql://touchline@database/touchline
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    ports:
      - ${TOUCHLINE_BIND:-127.0.0.1}:8000:8000
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: touchline
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, touchline]
      interval: 5s

volumes:
  data:
  database:
