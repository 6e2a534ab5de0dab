name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  # The real @std and today's runtime, or no build at all.
  SKILL_LEDGER_NO_FALLBACK: 1

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, macos-15]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v6
      - name: Check, build, and test the compiled binary
        run: scripts/test
