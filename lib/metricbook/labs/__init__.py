"""Figures with controls: `lab` is what they share, and each chapter has a module.

A function whose name ends in `_lab` takes no argument and returns a `Lab`.
"""
