# Changes that `voices check` should let through. An entry holds only for the value it names.
#
# accepted:
#   - metric: chapterwise/semantics/cq_auc
#     value: 0.541 # null for a metric that is gone
#     reason: The token limit is now 32, for speed.
accepted: []
