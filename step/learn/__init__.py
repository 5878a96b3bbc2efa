"""Windows, the SVM, the network and the model file. Nothing here knows any linguistics."""
