FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/games games
RUN install -d -o node -g node -m 700 /data && ln -s /app/dist/server/cli.js /usr/local/bin/sightline && chmod +x dist/server/cli.js
USER node
ENV NODE_ENV=production SIGHTLINE_DATA=/data SIGHTLINE_PORT=7420
VOLUME /data
EXPOSE 7420
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.SIGHTLINE_PORT}/healthz`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["sightline"]
