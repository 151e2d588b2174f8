# The server. compose.yaml puts HTTPS in front of it; see docs/hosting.md.
FROM python:3.13-slim

WORKDIR /opt/bitdeck
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY src src
RUN pip install --no-cache-dir --constraint constraints.txt . \
    && install --directory --owner 10001 --group 10001 /data

# This user has no home folder, so the compiled search is kept in /data too.
USER 10001:10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["bitdeck", "serve", "--host", "0.0.0.0", "--data", "/data"]
