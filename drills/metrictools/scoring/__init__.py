"""Scoring a model's real output: a table of predictions in, a report out.

measure      a metric with its exact configuration
columns      a table's columns as labels or as numbers
totals       finding a row of totals among them
source       which columns to read, and what task they describe
predictions  the rows in memory: their metrics, their baseline and their slices
texts        the same for generated text, and reading it from files of lines
traps        warnings that a number may mislead
printing     headings, wrapped remarks and JSON's numbers, for any report
report       all of that as text or JSON
"""
