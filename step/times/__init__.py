"""Time expressions: a grammar finds them, and the text around them settles their values."""
