"""Metrics, logs and progress."""
