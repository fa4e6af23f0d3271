"""How good a checkpoint is, and how true its heatmaps are."""
