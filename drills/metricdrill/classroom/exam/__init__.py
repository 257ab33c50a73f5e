"""An exam, and the file that keeps it.

model       students, papers and their questions
manifest    the file
migration   the file's earlier versions
"""
