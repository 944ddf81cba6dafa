"""The paper's experiments: sets, scores, uncertainty, published figures. No torch."""
