"""What predicts: the Model protocol, and each kind of model."""
