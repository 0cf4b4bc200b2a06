"""Android's own commands and services, and what they print."""
