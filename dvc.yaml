# Each stage lists all the code it imports and all the parameters it reads:
# tests/pipeline/test_declarations.py holds it to that.
vars:
  - src: src/fictional_voices

stages:
  # First, so that a bad model fails before any long work starts.
  inspect:
    matrix:
      encoder: ${run.encoders}
    cmd: python -m stages.inspect ${item.encoder}
    deps:
      - stages/inspect.py
      - ${src}/core
      - ${src}/encoders
      - custom
    params:
      - encoders.${item.encoder}
    outs:
      - data/encoders/${item.encoder}/model.json

  fetch:
    matrix:
      source: ${run.fetch}
    cmd: python -m stages.fetch ${item.source}
    deps:
      - stages/fetch.py
      - ${src}/core
      - ${src}/corpus/fetch.py
      - data/${item.source}.sha256
    params:
      - sources.${item.source}
    outs:
      - data/${item.source}

  normalise:
    cmd: python -m stages.normalise
    deps:
      - stages/normalise.py
      - ${src}/core
      - ${src}/corpus
      - ${corpus.path}
      - custom
    params:
      - corpus
    outs:
      - data/quotes.parquet

  sets:
    matrix:
      experiment: ${run.experiments}
    cmd: python -m stages.sets ${item.experiment}
    deps:
      - stages/sets.py
      - ${src}/core
      - ${src}/experiments
      - data/quotes.parquet
    params:
      - experiments.${item.experiment}
      - targets
    outs:
      - data/sets/${item.experiment}

  train:
    matrix:
      encoder: ${run.train}
    cmd: python -m stages.train ${item.encoder}
    deps:
      - stages/train.py
      - ${src}/core
      - ${src}/encoders
      - ${src}/training
      - data/encoders/${item.encoder}/model.json
      - data/quotes.parquet
    params:
      - encoders.${item.encoder}
    outs:
      - data/encoders/${item.encoder}/folds.safetensors

  encode:
    matrix:
      encoder: ${run.encoders}
    cmd: python -m stages.encode ${item.encoder}
    deps:
      - stages/encode.py
      - ${src}/core
      - ${src}/encoders
      - data/encoders/${item.encoder}
      - data/quotes.parquet
    params:
      - encoders.${item.encoder}
    outs:
      - data/vectors/${item.encoder}

  score:
    matrix:
      encoder: ${run.encoders}
      experiment: ${run.experiments}
    cmd: python -m stages.score ${item.encoder} ${item.experiment}
    deps:
      - stages/score.py
      - ${src}/core
      - ${src}/scoring
      - data/quotes.parquet
      - data/sets/${item.experiment}
      - data/vectors/${item.encoder}
    params:
      - scoring
    outs:
      - data/scores/${item.experiment}/${item.encoder}.parquet
    metrics:
      - metrics/${item.experiment}/${item.encoder}.json:
          cache: false

  summarise:
    cmd: python -m stages.summarise
    deps:
      - stages/summarise.py
      - ${src}/core
      - ${src}/scoring
      - data/scores
    params:
      - run.encoders
      - run.experiments
    outs:
      - metrics/overall.csv:
          cache: false
      - metrics/per_role.csv:
          cache: false
      - metrics/per_work.csv:
          cache: false
      - metrics/reading_order.csv:
          cache: false

  report:
    cmd: python -m stages.report
    deps:
      - stages/report.py
      - ${src}/core
      - ${src}/scoring
      - ${src}/report
      - data/quotes.parquet
      - data/encoders
      - data/sets
      - data/scores
    params:
      - run.encoders
      - run.experiments
      - corpus.mask_names
      - targets
      - report
    outs:
      - report/study

  characters:
    cmd: python -m stages.characters ${run.encoders[0]}
    deps:
      - stages/characters.py
      - ${src}/core
      - ${src}/characters
      - ${src}/report
      - data/quotes.parquet
      - data/vectors/${run.encoders[0]}
    outs:
      - report/characters

  train_attribution:
    matrix:
      corpus: ${run.attribute}
    cmd: python -m stages.train_attribution ${item.corpus}
    deps:
      - stages/train_attribution.py
      - ${src}/core
      - ${src}/corpus
      - ${src}/attribution
      - data/${item.corpus}
    params:
      - attribution
    outs:
      - data/attribution

  score_attribution:
    matrix:
      corpus: ${run.attribute}
    cmd: python -m stages.score_attribution ${item.corpus}
    deps:
      - stages/score_attribution.py
      - ${src}/core
      - ${src}/corpus
      - ${src}/attribution
      - data/${item.corpus}
      - data/attribution
    outs:
      - metrics/attribution_per_work.csv:
          cache: false
    metrics:
      - metrics/attribution.json:
          cache: false

plots:
  - reading_order_cc:
      title: Character to character, by quotes read
      template: stages/curves.vl.json
      x: n
      y:
        metrics/reading_order.csv: cc_auc
  - reading_order_cc_matched:
      title: Character to character with matched targets, by quotes read
      template: stages/curves.vl.json
      x: n
      y:
        metrics/reading_order.csv: cc_auc_matched
  - reading_order_cq:
      title: Character to quote, by quotes read
      template: stages/curves.vl.json
      x: n
      y:
        metrics/reading_order.csv: cq_auc
