# Both services behind nginx, storing in MinIO. See docs/deployment.md.
name: buzz

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']

services:
  proxy:
    image: nginx:stable
    restart: unless-stopped
    # The same file as on a single host, with the services' names in place of loopback.
    command:
      - sh
      - -ec
      - |
        sed 's/127.0.0.1:3000/media:3000/; s/127.0.0.1:5000/relay:5000/' /buzz/nginx.conf > /etc/nginx/nginx.conf
        exec nginx -g 'daemon off;'
    ports: ['443:443']
    # Otherwise each paused download holds 4 MB of the kernel's memory.
    sysctls: { net.ipv4.tcp_notsent_lowat: 131072 }
    volumes:
      - ./nginx.conf:/buzz/nginx.conf:ro
      - ./tls:/etc/nginx/tls:ro
    # nginx looks the names up once, so it restarts when either service is replaced.
    depends_on:
      media: { condition: service_healthy, restart: true }
      relay: { condition: service_healthy, restart: true }
    networks: [media, pairing]

  media:
    <<: *confined
    build: { context: .., dockerfile: deploy/media-server.Dockerfile }
    env_file: .env
    environment:
      BUZZ_MEDIA_BASE_URL: ${BUZZ_MEDIA_BASE_URL:?Set it in deploy/.env, such as https://media.example.com/media}
      BUZZ_MEDIA_METRICS_BIND_ADDR: 0.0.0.0:9464
      BUZZ_S3_ENDPOINT: http://minio:9000
      BUZZ_S3_BUCKET: buzz-media
      BUZZ_S3_ACCESS_KEY: buzz
      BUZZ_S3_SECRET_KEY: &secret ${BUZZ_S3_SECRET_KEY:?Set it in deploy/.env to a long random text}
    volumes: ['uploads:/data']
    tmpfs: [/tmp]
    # As long as the server waits for uploads under way.
    stop_grace_period: 10m
    depends_on: [minio]
    networks: [media, store]

  relay:
    <<: *confined
    build: { context: .., dockerfile: deploy/pair-relay.Dockerfile }
    # By name, so that the relay is not given the store's secret.
    environment:
      - BUZZ_PAIR_RELAY_MAX_CONNECTIONS
      - BUZZ_PAIR_RELAY_CONNECTION_SECS
      - BUZZ_PAIR_RELAY_MAX_FRAME_BYTES
    ulimits: { nofile: 16384 }
    networks: [pairing]

  minio:
    image: ${MINIO_IMAGE:-quay.io/minio/minio:RELEASE.2025-09-07T16-13-09Z}
    restart: unless-stopped
    # On a single drive, a folder is a bucket.
    entrypoint:
      [sh, -ec, 'mkdir -p /data/buzz-media; exec /usr/bin/docker-entrypoint.sh server /data']
    environment:
      MINIO_ROOT_USER: buzz
      MINIO_ROOT_PASSWORD: *secret
      MINIO_BROWSER: 'off'
      MINIO_UPDATE: 'off'
    volumes: ['blobs:/data']
    networks: [store]

networks:
  media:
  pairing: { internal: true }
  store: { internal: true }

volumes:
  blobs:
  uploads:
