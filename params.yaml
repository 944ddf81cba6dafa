# Every key is described in docs/pipeline.md. An unknown key is an error.

run:
  encoders: [voice, semantics, ngram, delta, quote_count, noise] # the first also gets the character report
  experiments: [chapterwise, explicit, reading_order]
  train: [] # encoders to fit once a fold; see folds.csv
  # For PDNC alone; empty for another corpus.
  fetch: [pdnc]
  attribute: [pdnc]

sources:
  pdnc:
    local: ../shared/pdnc # used in place of the download when it exists
    url: https://raw.githubusercontent.com/Priya22/project-dialogism-novel-corpus
    commit: 6fda0a78bda5e9da0854f7befb5dab268abefb7e

corpus:
  path: data/pdnc
  columns: {} # a table's speaker, text, work and [chapter], where not the usual names
  roles: # quotes needed, in a corpus that states no roles
    intermediate: 10
    major: 100
  mask_names: false # style or topic? Hide the characters' names in the quotes

encoders:
  voice:
    family: voice
    model: FacebookAI/roberta-base
    revision: e2da8e2f811d1448a5b465c236feacd80ffbac7b
    max_tokens: 160
    precision: auto
    words: 0.45
    constant: 0.1
    work_statistics: true
  semantics:
    family: sentence-transformers
    model: sentence-transformers/all-mpnet-base-v2
    revision: e8c3b32edf5434bc2275fc9bab85f82640a19130
    max_tokens: 64
    precision: auto
  stel:
    family: sentence-transformers
    model: AnnaWegmann/Style-Embedding
    revision: d7d0f5ca829316a8f5695e49dfce80b86db5e76c
    max_tokens: 64
    precision: half # what int8 does to its figures is not measured
  emotions:
    family: transformers
    model: SamLowe/roberta-base-go_emotions
    revision: d75048347613a25d77de8cf6412eaae9fa7b26be
    pooling: first
    max_tokens: 64
    precision: half # what int8 does to its figures is not measured
  luar:
    family: luar
    model: rrivera1849/LUAR-MUD
    revision: f1db50251805ed69b43cf4f72ea2f0e231f36a1c
    max_tokens: 64
    precision: half # what int8 does to its figures is not measured
  ngram:
    family: ngram
    sizes: [2, 4]
    features: 2048
  delta:
    family: delta
    words: 300
  quote_count:
    family: quote_count
  noise:
    family: noise
    seed: 0

experiments:
  chapterwise:
    split: chapter
    roles: [major, intermediate]
    min_quotes: 6
  explicit:
    split: chapter
    roles: [major, intermediate]
    min_quotes: 6
    quote_type: explicit
  reading_order:
    split: half
    roles: [major, intermediate]
    fraction: 0.5
    sizes: [1, 5, 10, 20, 50, 100]

targets:
  chapter_gap: 0 # style or topic? Also leave out this many chapters beside the query's

scoring:
  matched_quotes: 20
  matched_draws: 20
  seed: 0

report:
  resamples: 10000
  seed: 0

check:
  tolerance: 0.003
  attribution_tolerance: 0.015 # another processor reads in another precision
  accepted: accepted.yaml
