# For a release: attaches the Windows zip and the site to it. On the default branch: publishes the
# site. GitHub refuses to deploy Pages from a tag by default, so a release starts that second run.
name: Release

on:
  release:
    types: [published]
  workflow_dispatch:
    inputs:
      tag:
        description: The tag to build; the branch's last commit if empty

permissions:
  contents: read

jobs:
  windows:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ inputs.tag }}
      - run: scripts/build-windows
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: build-windows/quadrel-windows.zip
          if-no-files-found: error

  web:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ inputs.tag }}
      - run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: scripts/build-web
      - run: cmake -E chdir build-web cmake -E tar cf quadrel-web.zip --format=zip site
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: build-web/quadrel-web.zip
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build-web/site

  attach:
    if: github.event_name == 'release'
    needs: [windows, web]
    runs-on: ubuntu-latest
    permissions:
      actions: write
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: "{windows,web}"
          merge-multiple: true
      - run: |
          gh release upload "$TAG" quadrel-*.zip --clobber
          gh workflow run release.yml --ref "$DEFAULT_BRANCH" --field tag="$TAG"
        env:
          DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}

  publish:
    if: github.event_name == 'workflow_dispatch' && github.ref_name == github.event.repository.default_branch
    needs: web
    runs-on: ubuntu-latest
    permissions:
      id-token: write
      pages: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
