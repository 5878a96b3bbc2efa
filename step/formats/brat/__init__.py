"""brat standoff: NAME.ann holds spans that point into NAME.txt."""
