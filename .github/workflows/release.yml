name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  SKILL_LEDGER_NO_FALLBACK: 1

jobs:
  pack:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          - { target: aarch64-apple-darwin, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v6
      - name: Build and pack
        run: scripts/pack ${{ matrix.target }}
      - name: Run the packed binary
        run: |
          tar -C "$RUNNER_TEMP" --strip-components=1 -xzf dist/*.tar.gz
          export SKILL_LEDGER_ROOT="$RUNNER_TEMP/data" SKILL_LEDGER_ENGINE=builtin
          test "$("$RUNNER_TEMP/skill-ledger" --version)" = "skill-ledger ${GITHUB_REF_NAME#v}"
          "$RUNNER_TEMP/skill-ledger" import fixtures/demo
          "$RUNNER_TEMP/skill-ledger" review | grep ready
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist/*.tar.gz*

  publish:
    needs: pack
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*.tar.gz*
