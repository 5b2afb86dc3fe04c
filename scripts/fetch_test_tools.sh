#!/usr/bin/env bash
# Fetch the programs and data that the slow tests need, unless they are there. `make test` runs it.
set -euo pipefail
cd "$(dirname "$0")/.."

missing() { ! command -v "$1" >/dev/null; }

packages=()
missing javac && packages+=(default-jdk-headless)
missing mvn && packages+=(maven)
for program in chromium openssl wget; do
  missing "$program" && packages+=("$program")
done
if [ ${#packages[@]} -gt 0 ] && ! missing apt-get && [ "$(id -u)" = 0 ]; then
  apt-get update -qq
  apt-get install -y -qq "${packages[@]}"
elif [ ${#packages[@]} -gt 0 ]; then
  echo "Only root can install these, so some tests may be skipped: ${packages[*]}" >&2
  if missing chromium; then .venv/bin/playwright install chromium || true; fi
fi

# These two go into .venv/tools, which the Makefile puts on the path.
programs=()
missing actionlint && programs+=(actionlint)
missing docker-compose && ! docker compose version >/dev/null 2>&1 && programs+=(docker-compose)
if [ ${#programs[@]} -gt 0 ] && ! missing micromamba; then
  [ -d .venv/tools ] && verb=install || verb=create
  micromamba "$verb" --quiet --yes --prefix "$PWD/.venv/tools" -c conda-forge "${programs[@]}"
fi

# The tests read WordNet from here alone, whatever else the machine has.
if [ ! -d .nltk_data ]; then
  fetched=$(mktemp -d)
  archive=../shared/data/nltk_data.tar.xz
  if [ -f "$archive" ]; then
    tar --extract --no-same-owner --file "$archive" --directory "$fetched"
  else
    .venv/bin/python -c "import nltk; nltk.download(['wordnet'], '$fetched', raise_on_error=True)"
  fi
  chmod -R go-w "$fetched" # nltk refuses data that a group may write.
  mv "$fetched" .nltk_data
fi
