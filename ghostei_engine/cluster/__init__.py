"""A run on many hosts. The driver owns the plan, the folder and the models; a worker on each host runs its actors.

Ray only starts the workers and carries their messages, and is imported only by a run that asks for it.
"""

from ghostei_engine.cluster.pool import open_cluster

__all__ = ["open_cluster"]
