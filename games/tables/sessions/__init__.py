"""One screen's stay at a table: who it is, what it may ask, and its socket."""
