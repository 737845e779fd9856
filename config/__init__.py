"""Typed settings for a host, a server and a kind of round."""
