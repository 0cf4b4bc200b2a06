"""Other ways to drive the environment: Gymnasium, and the ports of an outside program."""
