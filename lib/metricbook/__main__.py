"""`python -m metricbook`, for when the command is not on the PATH."""

from metrictools.cli import main

main()
