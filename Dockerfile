FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/holecard && /opt/holecard/bin/pip install --no-cache-dir .

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home holecard && install -d -o holecard /data
COPY --from=build /opt/holecard /opt/holecard
ENV PATH=/opt/holecard/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    HOLECARD_HOST=0.0.0.0 \
    HOLECARD_STORE=sqlite:////data/holecard.db
USER 10001
VOLUME /data
EXPOSE 8021
# http.client, since urllib would send this through a proxy named in the environment.
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s CMD ["python", "-c", "import http.client, os, sys; port = os.environ.get('HOLECARD_PORT', ''); c = http.client.HTTPConnection('127.0.0.1', int(port) if port.isdigit() else 8021, timeout=4); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["holecard"]
CMD ["serve"]
