# Changes that `voices check` should let through. An entry holds only for the value it names.
#
# accepted:
#   - metric: chapterwise/semantics/cq_auc
#     value: 0.541
#     reason: The token limit is now 32, for speed.
#   - metric: delta # an encoder or an experiment that was taken off `run`
#     value: null
#     reason: It told us nothing that ngram does not.
accepted: []
