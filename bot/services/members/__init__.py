"""A member's own data: their proxy, ratings, imports, export and deletion."""
