"""Papers, keys and feedback as PDFs.

blocks    questions and feedback, as data for the layouts in pages/
typeset   running Typst, with the exam's fonts
"""
