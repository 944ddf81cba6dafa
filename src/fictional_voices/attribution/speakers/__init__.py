"""The model that says who speaks: its features, its network, training and prediction."""
