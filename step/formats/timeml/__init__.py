"""TimeML: a file a document."""
