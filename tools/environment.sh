#!/usr/bin/env bash
# Creates the conda-forge environment that FILE describes in FOLDER, or updates it in place.
# usage: tools/environment.sh FILE FOLDER
set -euo pipefail

manifest=$1
folder=$2
installed=$folder/recount-packages.txt
cache=${XDG_CACHE_HOME:-$HOME/.cache}/recount
release=${MICROMAMBA_RELEASE:-https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0}

fail() {
    echo "$*" >&2
    exit 1
}

download() {
    if command -v curl >/dev/null; then
        curl --fail --silent --show-error --location --retry 3 --output "$2" "$1"
    else
        wget --no-verbose --output-document "$2" "$1"
    fi || fail "Cannot download $1. Check the network, or install micromamba, mamba or conda."
}

fetch_micromamba() {
    local asset published actual
    asset=micromamba-linux-$(uname -m | sed 's/x86_64/64/')
    mkdir -p "$cache/bin"
    downloads=$(mktemp -d "$cache/download.XXXXXX")
    trap 'rm -rf "$downloads"' EXIT
    echo "Downloading $release/$asset"
    download "$release/$asset" "$downloads/micromamba"
    download "$release/$asset.sha256" "$downloads/checksum"
    published=$(grep -oE -m1 '^[0-9a-f]{64}' "$downloads/checksum" || true)
    actual=$(sha256sum <"$downloads/micromamba" | cut -c1-64)
    [[ $actual == "$published" ]] ||
        fail "The download does not match its published checksum, and was not run. Try again."
    chmod +x "$downloads/micromamba"
    mv "$downloads/micromamba" "$cache/bin/micromamba"
}

choose_installer() {
    for installer in micromamba mamba conda; do
        if command -v "$installer" >/dev/null; then
            return
        fi
    done
    installer=$cache/bin/micromamba
    [[ -x $installer ]] || fetch_micromamba
    export MAMBA_ROOT_PREFIX=$cache/mamba
}

# The three installers update from a file in three ways, but all take a list of packages.
packages=$(sed -nE '/^dependencies:/,$ { s/[[:space:]]*(#.*)?$//; s/^[[:space:]]*- //p }' "$manifest")

# By content, because a fresh checkout gives every file a new time.
is_current() {
    [[ -f $installed && $(<"$installed") == "$packages" ]]
}

if is_current; then
    exit 0
fi
[[ $folder != *[[:space:]]* ]] ||
    fail "The compiler cannot run from '$folder', which has a space. Set XDG_CACHE_HOME to a path with none."

mkdir -p "$(dirname "$folder")"
exec 9>"$folder.lock"
flock 9
if is_current; then
    exit 0  # Another checkout was doing the same.
fi

choose_installer
action=create
if [[ -d $folder/conda-meta ]]; then
    action=install
fi
echo "Installing the packages of $manifest in $folder"
mapfile -t specs <<<"$packages"
"$installer" "$action" --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "${specs[@]}"
echo "$packages" >"$installed"
