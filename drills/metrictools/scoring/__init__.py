"""Scoring a model's real output: a table of predictions in, a report out.

measure      a metric with its exact configuration
columns      a table's columns as labels or as numbers
classes      several columns of probabilities, one for each class
ignoring     leaving out the rows that --ignore names
totals       finding a row of totals
source       which columns to read, and what task they describe
predictions  the rows in memory: their metrics, their baseline and their slices
texts        the same for generated text, and reading it from files of lines
traps        warnings that a number may mislead
printing     what every report shares
report       the report on a table or on generated text
"""
