#!/usr/bin/env bash
# Runs a command with POSTGRES_BIN naming PostgreSQL's programs, from which the tests and the benchmarks start
# throwaway servers. Unless it is set already, they are installed with pgvector from conda-forge, and removed afterwards.
set -euo pipefail

if [ -z "${POSTGRES_BIN:-}" ]; then
  if ! command -v micromamba >/dev/null; then
    echo "Install micromamba, or set POSTGRES_BIN to the bin folder of a PostgreSQL that has pgvector." >&2
    exit 2
  fi
  folder=$(mktemp -d)
  trap 'rm -rf "$folder"' EXIT
  # Under root, the server runs as nobody.
  chmod 755 "$folder"
  (umask 022 && micromamba create --quiet --yes --prefix "$folder/env" --override-channels --channel conda-forge postgresql pgvector >&2)
  export POSTGRES_BIN="$folder/env/bin"
fi
"$@"
