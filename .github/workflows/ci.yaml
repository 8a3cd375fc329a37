name: CI

on:
  pull_request:
  # For main, the release workflow calls this one.
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    # .ci/run takes its peers from Debian.
    container:
      image: node:20-bookworm
      options: --init --shm-size=1g
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # The tests clone the checkout, which belongs to a user outside the container.
      - run: git config --system --add safe.directory '*'
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: .ci/run
