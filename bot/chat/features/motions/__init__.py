"""`/motion`, voting on one, and its record."""
