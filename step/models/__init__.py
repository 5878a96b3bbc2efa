"""The kinds of event model, each of which labels a batch of tokens."""
