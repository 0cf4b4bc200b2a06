"""Start, resume or judge a run."""
