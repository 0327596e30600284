"""What the bots run on: features, the network, look-ahead and the endgame solver."""
