import psutil


def all_gone(processes):
    """A zombie counts as gone: a container may have nobody to clear it away."""

    def gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(gone, processes))
