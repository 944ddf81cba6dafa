# The long runs that make the shipped weights: `make train`. See docs/training.md.

sources:
  pdnc:
    local: ../../shared/pdnc # used in place of the download when it exists
    url: https://raw.githubusercontent.com/Priya22/project-dialogism-novel-corpus
    commit: 6fda0a78bda5e9da0854f7befb5dab268abefb7e
  litbank:
    local: ../../shared/corpora/litbank.zip
    url: https://raw.githubusercontent.com/dbamman/litbank
    commit: 3e50db0ffc033d7ccbb94f4d88f6b99210328ed8
  eltec:
    local: ../../shared/corpora/eltec-eng.zip
    url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-eng
    commit: 3db3b6738a836f0e1b276b6c9703e42f4297f978
  amdracor:
    local: ../../shared/corpora/amdracor.zip
    url: https://raw.githubusercontent.com/dracor-org/amdracor
    commit: 984e74ad9d2acc8c935abb0be777974c4a1a7af8

attribution:
  networks: 3
  epochs: 14
  seed: 0
  chapters: 2
  scenes: 5

library:
  words: 20000
  least_speech: 20

voice:
  least_confidence: 0.7
  backbone:
    model: FacebookAI/roberta-base
    revision: e2da8e2f811d1448a5b465c236feacd80ffbac7b
    max_tokens: 160
    precision: auto
