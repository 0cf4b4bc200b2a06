"""Physical phones. No snapshot protects one, and what an agent sends from it really leaves."""
