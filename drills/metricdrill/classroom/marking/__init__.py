"""From answers to marks.

answers     one cell, marked
marks       each student's marks, and the problems by row
grading     responses into marks; terms has its words for a sheet and for notebooks
misplaced   rows that fit another paper's key
changes     voided questions, full credit, second answers and overrides
"""
