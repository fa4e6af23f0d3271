"""How the bundled checkpoints are made. `recipes/Makefile` runs these in order."""
