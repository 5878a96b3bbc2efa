"""Rows, the SVM and the networks. Nothing here knows any linguistics."""
