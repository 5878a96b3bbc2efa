"""A reader or a writer for each file format. Nothing here knows of models."""
