"""One attempt at a task on one device."""
