"""Work that falls due: the dispatcher, the registry of handlers, and what they need."""
