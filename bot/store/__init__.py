"""The database: its models and queries."""
