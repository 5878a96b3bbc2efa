"""The parser, and what is read off its trees: lemmas, participants and status."""
