"""Personal exam papers for a class, and their marking. It needs the `teach` extra.

In the order of an instructor's work:

students/      who is in the class, and which of them a row or a file belongs to
papers/        what `metricdrill papers` writes
exam/          the papers as data, and the manifest that keeps them for marking
responses/     the answers that come back, in a sheet or in notebooks
marking/       answers into marks, from the manifest and never from the bank
report/        what the marks say about the questions and the class
results/       what `metricdrill grade` writes, with feedback and the gradebook
practice       what `metricdrill class` shows of the students' own practice

pdf/ and spreadsheets turn data into files, for both papers/ and results/.
"""
