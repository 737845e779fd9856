"""`/me`, `/proxy` and `/suggest`."""
