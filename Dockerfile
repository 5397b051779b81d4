FROM python:3.12-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/battleship \
    && /opt/battleship/bin/pip install --no-cache-dir -c requirements-dev.lock ".[postgres]"

FROM python:3.12-slim
COPY --from=build /opt/battleship /opt/battleship
RUN useradd --uid 10001 --no-create-home battleship && install -d -o battleship /data
# The bot reads /data/.env itself. A setting given here would override that file.
ENV PATH=/opt/battleship/bin:$PATH BATTLESHIP_HOME=/data DEFAULT_METRICS_PORT=9100
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --start-period=60s CMD ["python", "-m", "bot.hosting.health_check"]
ENTRYPOINT ["battleship"]
CMD ["run"]
