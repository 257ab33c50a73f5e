"""Personal exam papers for a class, and their marking. It needs the `teach` extra.

`metricdrill papers` runs papers.py:

    roster      who is in the class
    design      which skills the exam asks
    makeup      the design of an earlier exam, and what it asked
    versions    each paper's questions
    record      a question as the manifest stores it, and back again
    manifest    the versioned file

`metricdrill grade` runs results.py, which reads the manifest and never the bank:

    responses   the rows of the filled sheet
    matching    whose each row is
    misplaced   rows that fit another paper's key
    answers     one cell, marked
    marks       each student's marks, and the problems by row
    changes     voided questions, full credit and overrides
    statistics  what the marks say about each question; choices counts its answers
    suspects    whether those answers speak against its key
    advice      what to reteach, and to whom
    plots, report   that, as one page
    gradebook   the marks, in an exported gradebook; layouts knows its columns, and owners its rows

Both use typeset (PDFs, from pages/), sheets (CSV and xlsx) and folders (all or nothing).
"""
