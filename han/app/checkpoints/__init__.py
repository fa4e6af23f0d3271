"""The page of the checkpoints' cards."""
