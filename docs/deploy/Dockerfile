# Untried: written without a Docker engine at hand.
FROM python:3.13-slim
COPY . /src
RUN pip install --no-cache-dir --constraint /src/requirements.lock "/src[cluster]" \
    && useradd --system kortkveld \
    && install -d -o kortkveld -m 700 /data
USER kortkveld
ENV KORTKVELD_DATA=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["kortkveld", "serve", "--lan"]
