"""Other ways to drive an `Environment`, for agents that run outside the engine's own loop."""
