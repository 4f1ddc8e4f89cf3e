#!/usr/bin/env bash
# Exit with status 1 unless npm and the Node.js of .node-version, or a later one, are on PATH.
set -euo pipefail

required_major=$(< "$(dirname "$0")/../.node-version")

if ! version=$(node --version 2> /dev/null); then
    problem="node is not on PATH or does not run"
elif ! [[ $version =~ ^v([0-9]+) ]] || ((BASH_REMATCH[1] < required_major)); then
    problem="node is $version"
elif ! command -v npm > /dev/null; then
    problem="npm is not on PATH"
else
    exit 0
fi
echo "The site needs Node.js $required_major or later with npm, but $problem." >&2
exit 1
