"""The home page and the rules pages."""
