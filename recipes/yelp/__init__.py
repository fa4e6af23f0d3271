"""The recipe of `yelp`, in two stages. docs/models.md explains them."""
