# From the repository's root: docker build -f deploy/pair-relay.Dockerfile -t buzz-pair-relay .

FROM node:24-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm run pnpm -- install --frozen-lockfile --filter buzz --filter @buzz/pair-relay...
RUN npm run pnpm -- --config.verify-deps-before-run=false --filter @buzz/pair-relay... --filter '!@buzz/test-support' run build
# Injection makes pnpm copy the workspace's packages, and take all versions from the lockfile.
RUN npm run pnpm -- --config.inject-workspace-packages=true --filter @buzz/pair-relay deploy --prod /app
# nostr-tools names the compiler as an optional peer, and never runs it.
RUN rm -rf /app/node_modules/.pnpm/typescript@* /app/node_modules/.pnpm/@typescript+*

FROM node:24-bookworm-slim
COPY --from=build /app /app
ENV NODE_ENV=production BUZZ_PAIR_RELAY_BIND_ADDR=0.0.0.0:5000
# The user "node", by number so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 5000
# NIP-11, which takes none of the relay's places.
HEALTHCHECK --start-period=10s CMD ["node", "-e", "fetch('http://127.0.0.1:5000/pair', { headers: { accept: 'application/nostr+json' } }).then((answer) => process.exit(answer.ok ? 0 : 1))"]
ENTRYPOINT ["node", "/app/dist/main.js"]
