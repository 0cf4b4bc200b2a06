"""Hand a run's episodes to its devices, retry those that a device lost, and record each attempt."""
