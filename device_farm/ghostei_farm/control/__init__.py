"""Put a device into a task's state, act on it and read its facts."""
