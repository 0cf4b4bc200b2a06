"""Choose a run's devices, and keep them usable."""
