"""`/club` and `/backlog`."""
