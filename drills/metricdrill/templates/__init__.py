"""Numeric templates, in one module for each topic, named after it."""
