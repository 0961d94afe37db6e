"""Loading `seeds/` through the same services that real families use."""
