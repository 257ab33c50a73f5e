"""From answers to marks.

answers     one cell, marked
marks       each student's marks, and the problems by row
misplaced   rows that fit another paper's key
changes     voided questions, full credit and overrides
"""
