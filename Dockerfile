FROM python:3.12-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/battleship \
    && /opt/battleship/bin/pip install --no-cache-dir -c requirements-dev.lock ".[postgres]"

FROM python:3.12-slim
COPY --from=build /opt/battleship /opt/battleship
RUN useradd --uid 10001 --no-create-home battleship && install -d -o battleship /data
ENV PATH=/opt/battleship/bin:$PATH DATABASE_URL=sqlite:////data/battleship.db METRICS_PORT=9100
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --start-period=60s CMD python -c \
    "import os, urllib.request as u; u.urlopen('http://127.0.0.1:%s/health' % os.environ['METRICS_PORT'], timeout=5)"
ENTRYPOINT ["battleship"]
CMD ["run"]
