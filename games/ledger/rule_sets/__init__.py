"""A family's named house rules. A game takes a copy of them as it begins, so editing a set changes no game."""
