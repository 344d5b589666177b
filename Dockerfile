FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --include=dev --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

# Not Alpine: ONNX Runtime's native build needs glibc.
FROM node:22-bookworm-slim
# The font writes the watermark.
RUN apt-get update \
  && apt-get install -y --no-install-recommends fontconfig fonts-dejavu-core \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node -m 700 /data /cache \
  && ln -s /app/dist/cli.js /usr/local/bin/shelfmark
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/example example
COPY --from=build /app/dist dist
USER node
WORKDIR /data
ENV NODE_ENV=production SHELFMARK_DATA=/data SHELFMARK_CACHE=/cache
EXPOSE 3000
ENTRYPOINT ["shelfmark"]
CMD ["serve", "--host", "0.0.0.0"]
