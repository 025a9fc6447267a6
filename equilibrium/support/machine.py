"""The cores and the memory that this process may use, within any container's limits."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

GROUPS = Path("/sys/fs/cgroup")
MEMBERSHIP = Path("/proc/self/cgroup")


@cache
def cores() -> int:
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    quotas = [
        *_limits("", "cpu.max"),  # version 2 of Linux's control groups
        *_limits("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us"),  # version 1
    ]
    return min([allowed or 1, *(math.ceil(quota / period) for quota, period in quotas)])


@cache
def memory() -> float:
    """In bytes; infinite if the system does not say."""
    sizes = [*_limits("", "memory.max"), *_limits("memory", "memory.limit_in_bytes")]
    with suppress(AttributeError, ValueError, OSError):
        sizes.append([os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")])
    return min((size for [size] in sizes), default=math.inf)


def _limits(controller: str, *files: str) -> Iterator[list[int]]:
    """The numbers in those files, in this process's control groups and in all above them."""
    paths = {"/"}
    with suppress(OSError):
        paths |= {line.split(":", 2)[-1] for line in MEMBERSHIP.read_text().splitlines()}
    for group in {one for path in map(Path, paths) for one in (path, *path.parents)}:
        folder = GROUPS / controller / str(group).lstrip("/")
        with suppress(OSError, ValueError):  # no limit is a missing file, `max` or -1
            numbers = [int(text) for file in files for text in (folder / file).read_text().split()]
            if min(numbers) > 0:
                yield numbers
