"""A round, from its opening to its feedback. `lifecycle` holds every change of state."""
