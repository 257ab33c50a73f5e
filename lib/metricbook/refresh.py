"""`python -m metricbook.refresh` runs the notebooks and stores their outputs."""

from metrictools.refresh import executed, read, refresh, stale

__all__ = ["executed", "read", "refresh", "stale"]

if __name__ == "__main__":
    refresh(prog_name="python -m metricbook.refresh")
