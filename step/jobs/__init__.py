"""Tag many inputs in one run: where output goes, and how work is spread and failures contained."""
