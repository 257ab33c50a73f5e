"""The answers that come back, as a `Response` for each row or file. No notebook is ever run.

sheet      the rows of a filled response sheet, or of a form's export
uploads    the files in a folder or a zip
homework   whose each of those files is; cells reads the answers in one
"""
