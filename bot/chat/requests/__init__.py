"""From an interaction to its handler, and back with the reply."""
