"""A checkpoint's Hierarchical Attention Network, as a model."""
