"""What a round's public messages look like, given its stored state."""
