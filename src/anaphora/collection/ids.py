"""The ids of a collection's entities."""

import hashlib
from collections.abc import Container
from itertools import count

from anaphora.collection.cluster import Cluster


def new_id(cluster: Cluster, taken: Container[str] = ()) -> str:
    """An id from a cluster's name and first document, so that the same input gives the same."""
    document, entity, name = min((p.document, p.entity, min(p.names)) for p in cluster.members)
    seeds = (ascii((name, document, entity, attempt)).encode() for attempt in count())
    ids = ("E" + hashlib.sha256(seed).hexdigest()[:12] for seed in seeds)
    return next(id for id in ids if id not in taken)
