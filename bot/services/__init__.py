"""Use cases, one transaction each, and what is due when."""
