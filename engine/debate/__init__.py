"""The proxies, their messages, and what the public may learn of them."""
