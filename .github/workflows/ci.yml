name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  study:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    env:
      PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu # torch without CUDA
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # voices check needs the merge-base
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/cache@v4
        with:
          path: ~/.cache/huggingface
          key: models-${{ hashFiles('params.yaml') }}
          restore-keys: models-
      - run: bash .ci/run
      - name: Put the change in the metrics in the job summary
        if: ${{ !cancelled() }}
        run: .venv/bin/dvc metrics diff --md HEAD^ >> "$GITHUB_STEP_SUMMARY"
