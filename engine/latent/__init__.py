"""The learned model behind `latent-vote`. Training needs JAX; scoring needs only NumPy."""
