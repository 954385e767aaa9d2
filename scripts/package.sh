#!/usr/bin/env bash
# Writes the release archives to build/package. ./dev package runs it after the builds.
set -euo pipefail
cd "$(dirname "$0")/.."

version=$(node --print 'require("./build/npm/package.json").version')
out=$PWD/build/package
staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT
rm -rf "$out"
mkdir -p "$out"

npm pack ./build/npm --pack-destination "$out" --loglevel error >/dev/null

# Each archive unpacks into one folder, which carries the licences.
site=forkwise-site-$version
cp -RL build/site "$staging/$site"
cp LICENSE THIRD-PARTY-NOTICES.md "$staging/$site"
(cd "$staging" && cmake -E tar cf "$out/$site.zip" --format=zip "$site")

desktop=forkwise-desktop-$version-linux-$(uname -m)
cmake --install build/native --prefix "$staging/$desktop" --strip >/dev/null
if [[ ! -d $staging/$desktop ]]; then
  echo "package: build/native installs nothing." >&2
  exit 1
fi
cp LICENSE THIRD-PARTY-NOTICES.md "$staging/$desktop"
tar --create --gzip --file "$out/$desktop.tar.gz" --directory "$staging" \
  --sort=name --owner=0 --group=0 --numeric-owner "$desktop"

ls -1 build/package/*
