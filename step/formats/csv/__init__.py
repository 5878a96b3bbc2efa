"""CSV and TSV: a row a document in, and a row an event out."""
