"""How much each word adds to a verdict: a file for each method."""
