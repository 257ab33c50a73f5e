"""Numeric templates, in one module for each topic, named after it.

The modules that start with an underscore hold scenarios that several topics share.
"""
