"""The ways to decide a round."""
