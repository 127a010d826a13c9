name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    env:
      # The runner has Chrome, and only root would be given Chromium.
      CHROMIUM: google-chrome
    steps:
      - uses: actions/checkout@v4
      # The environments are made anew, since the package takes its licence texts from the installer's downloads.
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/ccache
            ~/.cache/recount/tidy
          key: build-${{ hashFiles('environment.yml') }}-${{ github.sha }}
          restore-keys: build-${{ hashFiles('environment.yml') }}-
      # This also runs `make package`, and tests the tarball.
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: recount-linux-x86_64
          path: build/recount-*.tar.gz
          if-no-files-found: error
