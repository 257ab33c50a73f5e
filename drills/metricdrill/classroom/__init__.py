"""Personal exam papers for a class, and their marking. It needs the `teach` extra.

papers      what `metricdrill papers` writes
design      which skills the exam asks; makeup takes them from an earlier exam
versions    each paper's questions
results     what `metricdrill grade` writes
overview    what `metricdrill class` shows

exam/       the papers and their questions, and the manifest that stores them
printing/   PDFs of papers, keys and feedback
reading/    the roster, and the filled response sheet
homework/   papers as notebooks, and reading those that come back
marking/    answers into marks, from the manifest and never from the bank
reporting/  the class report
lms/        filling an exported gradebook
files/      folders that appear whole, and safe spreadsheets
"""
