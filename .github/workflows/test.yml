# Builds with warnings as errors and runs the tests, which need no GPU or display.
name: Test

on:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --init
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        stages: [tests shaders, thread]
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run ${{ matrix.stages }}
