# A DVC project of its own, so that the study's `dvc repro` never starts these long runs.
vars:
  - stage: python -m fictional_voices.stages.training
  - shipped: ../src/fictional_voices/attribution/shipped

stages:
  # As in the study: a stage depends on a digest of the code that it imports.
  fingerprint:
    cmd: ${stage} fingerprint fetch parser folds trials litbank library voice
    always_changed: true
    outs:
      - data/fingerprints

  fetch:
    foreach:
      pdnc: ../data/pdnc.sha256
      litbank: litbank.sha256
      eltec: eltec.sha256
      amdracor: amdracor.sha256
    do:
      cmd: ${stage} fetch ${key} ${item}
      deps:
        - data/fingerprints/fetch
        - ${item}
      params:
        - sources.${key}
      outs:
        - data/${key}

  parser:
    cmd: ${stage} parser
    deps:
      - data/fingerprints/parser
      - data/litbank
    outs:
      - data/parser.safetensors

  folds:
    cmd: ${stage} folds
    deps:
      - data/fingerprints/folds
      - data/parser.safetensors
      - data/pdnc
    params:
      - attribution
    outs:
      - data/folds

  trials:
    cmd: ${stage} trials
    deps:
      - data/fingerprints/trials
      - data/folds
      - data/parser.safetensors
      - data/pdnc
    params:
      - attribution
    outs:
      - ${shipped}/attribution.safetensors:
          cache: false
      - ${shipped}/folds.csv:
          cache: false
    metrics:
      - ${shipped}/folds.json:
          cache: false

  litbank:
    cmd: ${stage} litbank
    deps:
      - data/fingerprints/litbank
      - data/litbank
      - ${shipped}/attribution.safetensors
    outs:
      - metrics/litbank_per_work.csv:
          cache: false
    metrics:
      - metrics/litbank.json:
          cache: false

  library:
    cmd: ${stage} library
    deps:
      - data/fingerprints/library
      - library.csv
      - data/litbank
      - data/eltec
      - data/amdracor
      - ${shipped}/attribution.safetensors
    params:
      - library
    outs:
      - data/library.parquet

  voice:
    cmd: ${stage} voice
    deps:
      - data/fingerprints/voice
      - data/library.parquet
    params:
      - voice
    outs:
      - ../src/fictional_voices/encoders/voice/voice.safetensors:
          cache: false
