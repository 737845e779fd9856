"""Making Discord show what the database says."""
