#!/usr/bin/env bash
# Runs one of the web app's tools in web/, and first installs Node and the packages if they are missing.
# usage: tools/web.sh TOOL [ARGUMENT...]
set -euo pipefail
cd "$(dirname "$0")/../web"

cache=${XDG_CACHE_HOME:-$HOME/.cache}/recount
environment=${RECOUNT_WEB_ENV:-$cache/web}
../tools/environment.sh ../tools/web-environment.yml "$environment"
export PATH=$PWD/node_modules/.bin:$environment/bin:$PATH

# A folder for each manifest, so that checkouts share it and never change it under each other.
packages=$environment-packages/$(sha256sum <package.json | cut -c1-16)
mkdir -p "$packages"
(
    flock 9
    if [[ ! -f $packages/installed ]]; then
        echo "Installing the packages of web/package.json in $packages"
        cp package.json "$packages/"
        npm install --prefix "$packages" --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel error
        touch "$packages/installed"
    fi
) 9>"$packages.lock"

if [[ $(readlink node_modules) != "$packages/node_modules" ]]; then
    rm -rf node_modules
    ln -s "$packages/node_modules" node_modules
fi
exec "$@"
