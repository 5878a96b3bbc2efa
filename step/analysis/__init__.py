"""The linguistics behind the features: lexicon, parts of speech, chunks, governors, verb groups."""
