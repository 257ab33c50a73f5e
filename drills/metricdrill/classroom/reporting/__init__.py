"""Moved to report/."""
