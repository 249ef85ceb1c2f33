# Builds and checks each package on its own system. A version tag also drafts a release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: The tag is the version
        if: github.ref_type == 'tag'
        run: grep -qxF "__version__ = \"${GITHUB_REF_NAME#v}\"" lanik_qt/__init__.py
      - run: sudo .ci/run

  package:
    needs: test
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: linux-x86_64, os: ubuntu-24.04 }
          - { target: linux-aarch64, os: ubuntu-24.04-arm }
          - { target: windows-x86_64, os: windows-2025 }
          - { target: macos-arm64, os: macos-15 }
          - { target: macos-x86_64, os: macos-15-intel }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      SIGNS: ${{ secrets.APPLE_CERTIFICATE != '' }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Install Xvfb
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y xvfb
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: |
          choco install nsis -y --no-progress
          echo 'C:\Program Files (x86)\NSIS' >> "$GITHUB_PATH"
      - name: Unlock the signing certificate
        if: runner.os == 'macOS' && env.SIGNS == 'true'
        env:
          CERTIFICATE: ${{ secrets.APPLE_CERTIFICATE }}
          PASSWORD: ${{ secrets.APPLE_CERTIFICATE_PASSWORD }}
        run: |
          keychain="$RUNNER_TEMP/signing.keychain-db"
          key="$(uuidgen)"
          base64 --decode <<< "$CERTIFICATE" > "$RUNNER_TEMP/signing.p12"
          security create-keychain -p "$key" "$keychain"
          security set-keychain-settings -t 3600 "$keychain"
          security unlock-keychain -p "$key" "$keychain"
          security import "$RUNNER_TEMP/signing.p12" -k "$keychain" -P "$PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -k "$key" "$keychain" > /dev/null
          security list-keychains -d user -s "$keychain"
      - name: Build
        if: runner.os != 'macOS'
        run: python packaging/build.py ${{ matrix.target }}
      - name: Build, sign and notarise
        if: runner.os == 'macOS'
        env:
          APPLE_SIGNING_IDENTITY: ${{ secrets.APPLE_SIGNING_IDENTITY }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          APPLE_APP_PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
        run: python packaging/build.py ${{ matrix.target }}
      - name: Install and self-check
        run: ${{ runner.os == 'Linux' && 'xvfb-run -s "-screen 0 1600x1000x24"' || '' }} python packaging/check.py
      - uses: actions/upload-artifact@v4
        with:
          name: package-${{ matrix.target }}
          path: dist/*
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: window-${{ matrix.target }}
          path: build/checks/*

  draft:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: package-*
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          cat -- *.sha256 > SHA256SUMS
          rm -- *.sha256
          sha256sum --check SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes -- *
