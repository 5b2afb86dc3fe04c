"""Time limits that only a hang should reach."""

import os


def patiently(seconds):
    """The limit on an idle machine, stretched by as much as this one is overloaded."""
    load = os.getloadavg()[0] if hasattr(os, "getloadavg") else 0
    return seconds * max(1, 2 * load / os.cpu_count())
