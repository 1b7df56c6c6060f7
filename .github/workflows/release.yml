# For a tag such as v0.2.0: makes a release with an archive for each system, and publishes the page.
name: Release

on:
  push:
    tags: ["v[0-9]+.*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: web/build page && packaging/notices wasm32-wasip1 >page/NOTICES.txt
      - uses: actions/upload-artifact@v4
        with: { name: page, path: page }
      - uses: actions/upload-pages-artifact@v3
        with: { path: page }

  release:
    needs: page
    runs-on: ubuntu-latest
    permissions: { contents: write }
    steps:
      - uses: actions/checkout@v4
      - uses: taiki-e/create-gh-release-action@v1
        with: { changelog: CHANGELOG.md, token: "${{ github.token }}" }

  archives:
    needs: release
    strategy:
      matrix:
        include:
          # An older system gives a program that runs on more of them.
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-22.04 }
          - { target: x86_64-pc-windows-msvc, runner: windows-latest }
          - { target: aarch64-apple-darwin, runner: macos-latest }
          - { target: x86_64-apple-darwin, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    permissions: { contents: write }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: { python-version: "3.12" }
      - run: rustup update stable --no-self-update
      - uses: actions/download-artifact@v4
        with: { name: page, path: page }
      - run: python packaging/notices ${{ matrix.target }} >NOTICES.txt
      - uses: taiki-e/upload-rust-binary-action@v1
        with:
          bin: hashland
          target: ${{ matrix.target }}
          archive: $bin-$tag-$target
          leading-dir: true
          include: page,docs,README.md,CHANGELOG.md,LICENSE,NOTICES.txt
          locked: true
          checksum: sha256
          token: ${{ github.token }}
      - uses: PyO3/maturin-action@v1
        with: { working-directory: python, target: "${{ matrix.target }}", manylinux: auto, args: --release --locked --out wheels }
      - run: gh release upload "$GITHUB_REF_NAME" python/wheels/*.whl
        env: { GH_TOKEN: "${{ github.token }}" }

  debian:
    needs: release
    runs-on: ubuntu-22.04
    permissions: { contents: write }
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: packaging/linux packages && gh release upload "$GITHUB_REF_NAME" packages/*.deb
        env: { GH_TOKEN: "${{ github.token }}" }

  publish:
    needs: release
    runs-on: ubuntu-latest
    permissions: { pages: write, id-token: write }
    environment: { name: github-pages, url: "${{ steps.deploy.outputs.page_url }}" }
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
