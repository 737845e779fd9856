"""A round goes in and a verdict comes out, with no I/O, clock, SQL or Discord."""
