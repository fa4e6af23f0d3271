"""The recipe of `yelp`, in three stages. docs/models.md explains them."""
