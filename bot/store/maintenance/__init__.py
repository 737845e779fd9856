"""Work on the whole database: upgrades, restoring, expiry, and finding a member in it."""
