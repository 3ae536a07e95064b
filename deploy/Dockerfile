# Built from the folder above this one, as compose.yaml does. See docs/deployment.md.
FROM debian:12-slim

RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends ca-certificates python3-venv \
    && rm -rf /var/lib/apt/lists/*

COPY . /usr/src/bowling
RUN python3 -m venv /opt/bowling \
    && /opt/bowling/bin/pip install --no-cache-dir "/usr/src/bowling[postgresql]"

# A new volume starts as a copy of /data. The site and Caddy each own a folder in it that the other cannot open.
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data/site bowling \
    && install -d -m 755 /data \
    && install -d -m 700 -o bowling -g bowling /data/site \
    && install -d -m 700 -o 10002 -g 10002 /data/caddy

ENV PATH=/opt/bowling/bin:$PATH BOWLING_DATA_DIR=/data/site PYTHONUNBUFFERED=1 PYTHONUTF8=1
USER 10001:10001
WORKDIR /data/site
VOLUME /data
EXPOSE 8000

# The start period leaves time for an upgrade to back up and migrate a large database.
HEALTHCHECK --start-period=5m CMD ["python", "-c", \
    "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]
# --lan lets Caddy's container connect.
CMD ["bowlingsite", "serve", "--lan"]
