"""Model files, their cards, the shipped weights, and writes that are whole or nothing."""
