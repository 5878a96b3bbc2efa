"""Text to tokens, offsets, sentences and word types; B/I/O labels to and from spans."""
