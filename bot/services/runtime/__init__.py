"""What use cases run on: caches, the worker pool and request claims."""
