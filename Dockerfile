FROM python:3.11-slim
ARG EXTRAS=postgres,redis
RUN --mount=target=/source pip install --no-cache-dir --constraint /source/requirements.lock "/source[${EXTRAS}]"
RUN useradd --create-home touchline && install -d -o touchline -m 700 /data
USER touchline
ENV TOUCHLINE_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
CMD ["touchline", "serve", "--host", "0.0.0.0"]
