# From the repository's root: docker build -f deploy/media-server.Dockerfile -t buzz-media-server .

FROM node:24-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm run pnpm -- install --frozen-lockfile --filter buzz --filter @buzz/media-server...
RUN npm run pnpm -- --config.verify-deps-before-run=false --filter @buzz/media-server... --filter '!@buzz/test-support' run build
# Injection makes pnpm copy the workspace's packages, and take all versions from the lockfile.
RUN npm run pnpm -- --config.inject-workspace-packages=true --filter @buzz/media-server deploy --prod /app
# nostr-tools names the compiler as an optional peer, and never runs it.
RUN rm -rf /app/node_modules/.pnpm/typescript@* /app/node_modules/.pnpm/@typescript+*

FROM node:24-bookworm-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends ffmpeg \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node /data
COPY --from=build /app /app
ENV NODE_ENV=production BUZZ_MEDIA_BIND_ADDR=0.0.0.0:3000 BUZZ_MEDIA_DATA_DIR=/data
# glibc otherwise keeps what the codecs have freed in a pool for each thread.
ENV MALLOC_ARENA_MAX=2
# The user "node", by number so that Kubernetes can tell that it is not root.
USER 1000:1000
VOLUME /data
EXPOSE 3000
# Not /readyz: a restart does not mend a store that is down.
HEALTHCHECK --start-period=10s CMD ["node", "-e", "fetch('http://127.0.0.1:3000/healthz').then((answer) => process.exit(answer.ok ? 0 : 1))"]
ENTRYPOINT ["node", "/app/dist/main.js"]
