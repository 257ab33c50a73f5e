"""Scoring a retrieval run against its judgments.

lines     the lines of either file, and how to name one that is at fault
layouts   what a line's fields hold, as TREC, MS MARCO or BEIR lay them out
listing   each query's documents, with their scores or grades
order     whether a run's numbers are ranks or scores
nested    either file as nested JSON
files     reading a run and its judgments
query     one query's results: their order, and the library's working for them
quick     the same values without the working, for thousands of queries
judged    every query together: the means, the notes and the digest
report    all of that as text or JSON
"""
