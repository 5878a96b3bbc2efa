"""The kinds of model, each of which labels a batch of tokens, and the shipped weights."""
