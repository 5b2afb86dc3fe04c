name: wordpath

x-neo4j-client: &neo4j-client
  environment: &neo4j-login
    WORDPATH_NEO4J_URI: bolt://neo4j:7687
    WORDPATH_NEO4J_USER: neo4j
    WORDPATH_NEO4J_PASSWORD: ${WORDPATH_NEO4J_PASSWORD:-wordpath-local}
  depends_on:
    neo4j:
      condition: service_healthy
  # A container's first process ignores a signal that it has no handler for.
  init: true

services:
  neo4j:
    image: neo4j:5.26.29
    environment:
      NEO4J_AUTH: neo4j/${WORDPATH_NEO4J_PASSWORD:-wordpath-local}
      NEO4J_PLUGINS: '["apoc"]'
      NEO4J_server_memory_heap_max__size: 1g
      NEO4J_server_memory_pagecache_size: 512m
      NEO4J_db_tx__log_rotation_retention__policy: 1 files
      NEO4J_browser_post__connect__cmd: "config autoComplete: false"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - neo4j-data:/data
    healthcheck:
      test: [CMD, wget, --quiet, --no-proxy, --tries=1, --output-document=-, "http://127.0.0.1:7474"]
      interval: 10s
      timeout: 5s
      retries: 10
      start_period: 5m
    restart: unless-stopped

  # Publishes the shipped graphs. On later starts it finds them there and changes nothing.
  seed:
    <<: *neo4j-client
    build: {context: ., target: service}
    command: [publish]
    restart: "no"

  api:
    <<: *neo4j-client
    build: {context: ., target: service}
    command: [serve, --host, 0.0.0.0, --port, "8000"]
    # A name without a value takes it from the shell or from .env, and is otherwise not set.
    environment:
      <<: *neo4j-login
      WORDPATH_API_KEY:
      WORDPATH_BROWSER_URL:
      WORDPATH_CORS_ORIGINS:
      WORDPATH_LOG_LEVEL:
      WORDPATH_MAX_WAITING:
      WORDPATH_SHUTDOWN_SECONDS:
      WORDPATH_WORKERS:
    depends_on:
      seed:
        condition: service_completed_successfully
    ports:
      - ${WORDPATH_HTTP_HOST:-127.0.0.1}:${WORDPATH_HTTP_PORT:-8000}:8000
    # The service ends by itself, within WORDPATH_SHUTDOWN_SECONDS.
    stop_grace_period: 310s
    healthcheck:
      test:
        - CMD
        - python
        - -c
        # Docker may pass on the host's proxy, which cannot reach this address.
        - >-
          from urllib.request import ProxyHandler, build_opener;
          build_opener(ProxyHandler({})).open('http://127.0.0.1:8000/health', timeout=4)
      interval: 10s
      timeout: 5s
      # It first reads the graphs from Neo4j. A check that passes ends this period.
      start_period: 10m
    restart: unless-stopped

  # `docker compose run trainer` trains on the mounted folder and publishes it as `corpus`.
  # Arguments after `trainer` replace the command: `train . -o news.wpg --publish news`.
  trainer:
    <<: *neo4j-client
    profiles: [train]
    build: {context: ., target: trainer}
    user: ${WORDPATH_USER:-1000:1000}
    command: [train, /corpus, --output, /corpus/corpus.wpg, --publish, corpus]
    volumes:
      - type: bind
        source: ${WORDPATH_CORPUS:-./corpus}
        target: /corpus
        # Docker would make a missing folder, empty and owned by root.
        bind: {create_host_path: false}
      - trainer-cache:/var/cache/wordpath/stages

volumes:
  neo4j-data:
  trainer-cache:
