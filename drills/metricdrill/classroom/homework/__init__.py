"""Homework: a paper as a notebook, out and back. Nothing in a notebook is ever run.

notebook    a student's paper as a notebook
cells       the answers in one notebook
collect     whose each file is, as a response for the marker
"""
