#!/usr/bin/env bash
# Prints the path of Chromium. Where it is missing, root gets Debian's package, since conda-forge has none.
set -euo pipefail

if command -v "${CHROMIUM:-chromium}"; then
    exit 0
fi
if [[ -n ${CHROMIUM:-} || $EUID != 0 ]] || ! command -v apt-get >/dev/null; then
    echo "The browser tests need Chromium. Install it, or set CHROMIUM to its path or to Chrome's." >&2
    exit 1
fi
echo "Installing Chromium with apt-get" >&2
apt-get update -qq >&2
DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium fonts-dejavu-core >/dev/null
command -v chromium
