"""Papers, keys and feedback as PDFs.

blocks          questions and feedback, as data for the layouts in pages/
feedback_page   what one student's feedback holds
typeset         running Typst, with the exam's fonts
"""
