"""From typed titles to stored items: matching, catalogues and look-ups."""
