"""What `kortkveld serve` is made of."""
