"""Labelled texts -> a checkpoint. `han.train.run.train` is the way in."""
