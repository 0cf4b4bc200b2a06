"""A run as pages: the report that each run ends with, and the viewer."""
