#!/usr/bin/env bash
# Usage: create_venv.sh VERSION DIRECTORY
# Make DIRECTORY a virtual environment of Python VERSION, such as 3.14, unless it already is one.
set -euo pipefail

version=${1:?usage: create_venv.sh VERSION DIRECTORY}
directory=${2:?usage: create_venv.sh VERSION DIRECTORY}
# With a trailing slash, rm would follow a symbolic link.
directory=$(dirname "$directory")/$(basename "$directory")
conda_prefix=$(dirname "$directory")/.tools/python-$version

exit_with_error() {
    echo "$1" >&2
    exit 1
}

# A pyenv shim may fail to run, Debian packages ensurepip separately, and several dependencies have
# no wheel for a free-threaded build.
is_usable() {
    local interpreter=$1 module=$2
    [ "$("$interpreter" -c "import sys, $module
print(*sys.version_info[:2], sep='.', end='t' * ('t' in sys.abiflags))" 2> /dev/null)" = "$version" ]
}

select_interpreter() {
    while IFS= read -r interpreter; do
        # DIRECTORY is about to be deleted, and may be the active environment.
        if [ "$(dirname "$interpreter")" -ef "$directory/bin" ]; then continue; fi
        if is_usable "$interpreter" ensurepip < /dev/null; then return 0; fi
    done
    return 1
}

list_installed_interpreters() {
    type -aP "python$version" python3 || true
    if command -v pyenv > /dev/null; then
        printf '%s\n' "$(pyenv root)/versions/$version"*/bin/python
    fi
    echo "$conda_prefix/bin/python"
}

install_with_uv() {
    command -v uv > /dev/null && uv python install --quiet --no-bin "$version" >&2 \
        && uv python find --no-project --managed-python "$version"
}

install_with_conda() {
    "$(dirname "$0")/install_conda_package.sh" "python=$version" "$conda_prefix" >&2 \
        && echo "$conda_prefix/bin/python"
}

if [ -f "$directory/pyvenv.cfg" ]; then
    if is_usable "$directory/bin/python" pip; then exit 0; fi
elif [ -e "$directory" ] && [ -n "$(ls -A "$directory")" ]; then
    exit_with_error "$directory exists and is not a virtual environment: move it and retry."
fi

log=$(mktemp)
if ! select_interpreter < <(list_installed_interpreters) \
    && ! select_interpreter < <(install_with_uv 2>> "$log") \
    && ! select_interpreter < <(install_with_conda 2>> "$log"); then
    exit_with_error "Python $version with venv was not found, and neither uv nor micromamba or conda \
installed it (log: $log): install python$version or one of those tools."
fi
rm "$log"

echo "Creating $directory with $interpreter"
rm -rf "$directory"
"$interpreter" -m venv "$directory"
