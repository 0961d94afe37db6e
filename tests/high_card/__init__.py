"""A third game, to prove that the site takes one from a single folder and a single registration."""
