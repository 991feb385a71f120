name: Package

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, backend: native }
          - { os: windows-latest, backend: native }
          # tfjs-node publishes no binding for Apple silicon.
          - { os: macos-latest, backend: wasm }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    env:
      EPIDESK_BACKEND: ${{ matrix.backend }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y xvfb libgtk-3-0 libnss3 libasound2 libgbm1 libxss1
      - run: npm ci
      - run: npm run package

      - name: Unpack the archive and check it
        if: runner.os == 'Linux'
        run: |
          mkdir "$RUNNER_TEMP/moved app"
          tar -xf dist/package/*.tar.xz -C "$RUNNER_TEMP/moved app" --strip-components 1
          npm run package:check -- "$RUNNER_TEMP/moved app/epidesk"
      - name: Run the installer and check what it installed
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process (Get-Item dist/package/*-setup.exe).FullName -ArgumentList '/S', "/D=$env:RUNNER_TEMP\EpiDesk" -Wait
          node tests/packaged.ts "$env:RUNNER_TEMP\EpiDesk\EpiDesk.exe"
      - name: Copy the app from the disk image and check it
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/package/*.dmg -mountpoint "$RUNNER_TEMP/image"
          ditto "$RUNNER_TEMP/image/EpiDesk.app" "$RUNNER_TEMP/EpiDesk.app"
          npm run package:check -- "$RUNNER_TEMP/EpiDesk.app/Contents/MacOS/EpiDesk"

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: EpiDesk-${{ runner.os }}
          path: |
            dist/package/EpiDesk-*
            test-results/packaged-*.png
