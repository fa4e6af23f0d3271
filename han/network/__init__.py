"""The paper's equations, and the GRU over ragged batches that runs them."""
