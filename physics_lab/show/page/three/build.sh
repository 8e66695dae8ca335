#!/usr/bin/env bash
# Rebuild three.min.js and LICENSE from entry.js. Needs Node and npm; users of the lab do not.
set -euo pipefail
THREE=0.188.0
ESBUILD=0.28.2

here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
npm install --prefix . --silent --no-save --ignore-scripts "three@$THREE" "esbuild@$ESBUILD"
cp "$here/entry.js" .
node_modules/.bin/esbuild entry.js --bundle --minify --format=esm \
    --legal-comments=none --banner:js="// three.js $THREE" --outfile="$here/three.min.js"
cp node_modules/three/LICENSE "$here/LICENSE"
