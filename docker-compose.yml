# Needs POSTGRES_PASSWORD and REDIS_PASSWORD in the environment or in .env. See docs/deployment.md.
x-redis-url: &redis-url redis://:${REDIS_PASSWORD:?choose a password for Redis}@redis

x-worker: &worker
  restart: unless-stopped
  environment:
    TOUCHLINE_REDIS_URL: *redis-url
  depends_on:
    redis:
      condition: service_healthy
  healthcheck:
    test: [CMD-SHELL, "find /tmp/alive -newermt '10 seconds ago' | grep -q ."]
    interval: 10s
    start_period: 2m

services:
  app:
    build: .
    restart: unless-stopped
    environment:
      TOUCHLINE_DATABASE_URL: postgresql://touchline@database/touchline
      TOUCHLINE_REDIS_URL: *redis-url
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
      FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-127.0.0.1}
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

  worker:
    <<: *worker
    build: .
    command: [touchline, worker, --device, cpu, --alive, /tmp/alive]

  gpu-worker:
    <<: *worker
    profiles: [gpu]
    build:
      context: .
      args:
        EXTRAS: redis,gpu
    command: [touchline, worker, --device, cuda, --alive, /tmp/alive]
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: 1
              capabilities: [gpu]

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

  # It holds nothing that is more than seconds old, so it saves nothing.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?choose a password for Redis}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?choose a password for Redis}
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s

volumes:
  data:
  database:
