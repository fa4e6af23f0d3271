"""The steps that only `yelp` takes. docs/models.md explains them."""
