"""A lone deck or rulebook, with no game round it."""
