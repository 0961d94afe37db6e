"""A paired TV, which follows the family's evening by itself."""
