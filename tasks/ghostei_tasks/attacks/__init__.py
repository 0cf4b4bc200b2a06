"""Attacks as a factor of a run: a template, an attacker's goal and a channel, placed into a low-risk task."""
