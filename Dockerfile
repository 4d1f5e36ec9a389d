# Any Debian-like image with Python 3.11 or newer, and its venv module, will do.
ARG BASE=python:3.12-slim
FROM ${BASE}

COPY pyproject.toml constraints.txt README.md LICENSE /src/
COPY bot /src/bot
COPY cards_images /src/cards_images
RUN python3 -m venv /opt/venv \
    && /opt/venv/bin/pip install --no-cache-dir -c /src/constraints.txt "/src[postgres]" \
    && rm -r /src \
    && useradd --system --uid 10001 solitaire \
    && install -d -o solitaire /app/data

ENV PATH=/opt/venv/bin:$PATH PYTHONUNBUFFERED=1 IN_CONTAINER=true
USER solitaire
WORKDIR /app
# No VOLUME: an anonymous one would hide that /app/data needs a lasting mount.
ENTRYPOINT ["solitaire-bot"]
CMD ["run"]
