"""Ways to estimate a rating that nobody gave. They are listed in `registry`."""
