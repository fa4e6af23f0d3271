"""The recipe of `yelp`: a narrow network learns the stars, and then the mean of two teachers."""
