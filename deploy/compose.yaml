# Two replicas behind nginx, sharing their searches through Valkey.
#
#   docker compose -f deploy/compose.yaml up --build
name: autochess

x-locked-down: &locked-down
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped

services:
  autochess:
    <<: *locked-down
    build: ..
    environment:
      AUTOCHESS_REDIS_URL: redis://cache:6379
      AUTOCHESS_LOG_FORMAT: json
      AUTOCHESS_METRICS_LISTEN: 0.0.0.0:9090
      # The replicas publish no port, so a private address is nginx.
      AUTOCHESS_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    tmpfs: ["/tmp:size=256m,mode=1777"]
    stop_grace_period: 15s
    deploy:
      replicas: 2
      resources:
        # The service starts a search thread for each CPU of its quota. The memory includes /tmp.
        limits: { cpus: "1", memory: 768M }

  cache:
    <<: *locked-down
    image: docker.io/valkey/valkey:8.1-alpine
    user: valkey
    # Every entry can be searched again, so none is saved and any may be evicted.
    command: [valkey-server, --save, "", --maxmemory, 200mb, --maxmemory-policy, allkeys-lfu]

  nginx:
    <<: *locked-down
    image: docker.io/nginxinc/nginx-unprivileged:1.28-alpine
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    tmpfs: ["/tmp:mode=1777"]
    ports: ["${PUBLISH:-127.0.0.1:8080}:8080"]
    depends_on:
      autochess: { condition: service_healthy }
