"""JSON Lines: an object a document. The exports of labelling tools are read as this too."""
