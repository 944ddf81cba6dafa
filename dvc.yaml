vars:
  - code: src/fictional_voices

stages:
  # Gives each stage a fingerprint of the code that it imports and the files that it is told to
  # read. Depending on that, a stage runs again only for an edit that can change its result.
  fingerprint:
    cmd: voices stage fingerprint
    always_changed: false # set by this stage, while the parameters name a file outside custom/
    deps:
      - ${code}
      - custom
    params:
      - params.yaml:
    outs:
      - data/fingerprints:
          persist: true # never from the run cache: it also clears away what `run` has dropped

  # Next, so that a bad model fails before any long work starts.
  inspect:
    matrix:
      encoder: ${run.encoders}
    cmd: voices stage inspect ${item.encoder}
    deps:
      - data/fingerprints/inspect@${item.encoder}
    params:
      - encoders.${item.encoder}
    outs:
      - data/encoders/${item.encoder}/model.json

  fetch:
    matrix:
      source: ${run.fetch}
    cmd: voices stage fetch ${item.source}
    deps:
      - data/fingerprints/fetch
      - data/${item.source}.sha256
    params:
      - sources.${item.source}
    outs:
      - data/${item.source}

  normalise:
    cmd: voices stage normalise
    deps:
      - data/fingerprints/normalise
      - ${corpus.path}
    params:
      - corpus
    outs:
      - data/quotes.parquet

  sets:
    matrix:
      experiment: ${run.experiments}
    cmd: voices stage sets ${item.experiment}
    deps:
      - data/fingerprints/sets
      - data/quotes.parquet
    params:
      - experiments.${item.experiment}
      - targets
    outs:
      - data/sets/${item.experiment}

  folds:
    cmd: voices stage folds
    deps:
      - data/fingerprints/folds
      - data/quotes.parquet
    outs:
      - folds.csv:
          cache: false
          persist: true # you may edit it

  train:
    matrix:
      encoder: ${run.train}
    cmd: voices stage train ${item.encoder}
    deps:
      - data/fingerprints/train
      - data/encoders/${item.encoder}/model.json
      - data/quotes.parquet
      - folds.csv
    params:
      - encoders.${item.encoder}
    outs:
      - data/encoders/${item.encoder}/folds.json

  encode:
    matrix:
      encoder: ${run.encoders}
    cmd: voices stage encode ${item.encoder}
    deps:
      - data/fingerprints/encode@${item.encoder}
      - data/encoders/${item.encoder}
      - data/quotes.parquet
    params:
      - encoders.${item.encoder}
      - run.train
    outs:
      - data/vectors/${item.encoder}

  score:
    matrix:
      encoder: ${run.encoders}
      experiment: ${run.experiments}
    cmd: voices stage score ${item.encoder} ${item.experiment}
    deps:
      - data/fingerprints/score
      - data/quotes.parquet
      - data/encoders/${item.encoder}/model.json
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
    cmd: voices stage summarise
    deps:
      - data/fingerprints/summarise
      - data/quotes.parquet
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
    cmd: voices stage report
    deps:
      - data/fingerprints/report
      - data/quotes.parquet
      - data/scores
      - metrics/overall.csv # so that it follows summarise, which tidies data/scores
    params:
      - run.encoders
      - run.experiments
      - corpus.mask_names
      - targets
      - report
    outs:
      - report/study

  characters:
    cmd: voices stage characters ${run.encoders[0]}
    deps:
      - data/fingerprints/characters
      - data/fingerprints/encode@${run.encoders[0]}
      - data/quotes.parquet
      - data/vectors/${run.encoders[0]}
    params:
      - encoders.${run.encoders[0]}
      - run.train
    outs:
      - report/characters

  score_attribution:
    matrix:
      corpus: ${run.attribute}
    cmd: voices stage score_attribution ${item.corpus}
    deps:
      - data/fingerprints/score_attribution
      - data/${item.corpus}
    outs:
      - metrics/attribution_per_work.csv:
          cache: false
    metrics:
      - metrics/attribution.json:
          cache: false

plots:
  - reading_order_cc:
      title: Character to character, by quotes read
      template: plots/curves.vl.json
      x: n
      y:
        metrics/reading_order.csv: cc_auc
  - reading_order_cc_matched:
      title: Character to character with matched targets, by quotes read
      template: plots/curves.vl.json
      x: n
      y:
        metrics/reading_order.csv: cc_auc_matched
  - reading_order_cq:
      title: Character to quote, by quotes read
      template: plots/curves.vl.json
      x: n
      y:
        metrics/reading_order.csv: cq_auc
