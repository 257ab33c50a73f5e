"""Reading who is in the class, and what they answered.

roster      the class list
responses   the rows of a filled response sheet
uploads     the files in a folder or a zip
matching    whose each row is, wherever it was read from
"""
