"""Time expressions, and the classifiers that relate events to them, to each other and to now."""
