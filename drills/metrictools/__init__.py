"""The `metricbook` command: reading files, scoring and gating them, and the book and slides."""
