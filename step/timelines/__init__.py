"""From documents that were read with relations to one chronology."""
