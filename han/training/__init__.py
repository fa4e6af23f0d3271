"""Labelled texts -> a checkpoint. `han.training.run.train` is the way in."""
