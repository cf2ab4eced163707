"""The threads that run the networks."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache

THREADS = min(8, os.cpu_count() or 1)


@cache
def pool(name: str) -> ThreadPoolExecutor:
    """Kept, since to start threads takes as long as a small head.

    The heads have their own, so that they do not wait behind the next batch's windows.
    """
    return ThreadPoolExecutor(THREADS, f"spacy-discourse-{name}")


# A forked process inherits the pools without their threads. Windows does not fork.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=pool.cache_clear)
