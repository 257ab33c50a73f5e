"""Who is in the class, and which of them a row or a file belongs to.

names      ids and names, made safe to print and fit to compare
lms        how Canvas, Moodle and Brightspace lay out their exports
columns    which columns of a table say who each row is
roster     the class list
matching   whose each response is
"""
