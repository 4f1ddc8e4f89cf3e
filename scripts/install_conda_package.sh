#!/usr/bin/env bash
# Usage: install_conda_package.sh SPECIFICATION PREFIX
# Install a conda-forge package, such as nodejs=26, into a new environment at PREFIX.
set -euo pipefail

specification=${1:?usage: install_conda_package.sh SPECIFICATION PREFIX}
prefix=${2:?usage: install_conda_package.sh SPECIFICATION PREFIX}

client=$(type -P micromamba || type -P mamba || type -P conda || true)
if [ -z "$client" ]; then
    echo "Installing $specification needs micromamba, mamba or conda, and none is on PATH." >&2
    exit 1
fi
[[ $prefix = /* ]] || prefix=$PWD/$prefix
"$client" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
    "$specification"
