name: Archives

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  archive:
    strategy:
      fail-fast: false
      matrix:
        # An older Ubuntu links an older glibc, so its archive runs on more systems.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      CARGO_TARGET_DIR: target
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      # On Linux the script installs what the build needs: a C compiler, pkg-config and ALSA's headers.
      - run: scripts/archive dist
      - name: Try the program outside the checkout
        run: |
          program=$PWD/target/release/loadpath
          cd "$RUNNER_TEMP"
          "$program" run bridge --seconds 2 --save trial
          "$program" audit trial --replay
          "$program" lessons --check
      - uses: actions/upload-artifact@v4
        with:
          name: loadpath-${{ runner.os }}
          path: dist/*
          if-no-files-found: error
