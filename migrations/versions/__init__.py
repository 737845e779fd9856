"""One module a format version. Released ones never change."""
