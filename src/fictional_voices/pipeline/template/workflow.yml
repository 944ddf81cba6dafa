name: Study

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    env:
      PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu # torch without CUDA
    defaults:
      run:
        shell: bash # so that a failure before a pipe fails the step
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # voices check needs the merge-base
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install -r requirements.txt
      - name: Fetch anything that was given to `dvc add`
        run: git ls-files -z '*.dvc' | xargs -0 -r dvc pull
      - name: The committed metrics are current, and none is worse
        run: voices check | tee -a "$GITHUB_STEP_SUMMARY"
      - name: They reproduce
        run: |
          dvc repro
          voices check --base HEAD --both-ways
