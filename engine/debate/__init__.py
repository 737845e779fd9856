"""The proxies, their messages, and the graph that they build."""
