"""Live play through real servers over loopback. The fault tests use the same driver."""
