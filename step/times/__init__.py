"""Time expressions in a text: the sentence tells which are real, and the story their values."""
