"""What `metricdrill grade` writes.

folder      the marks, problems, feedback and report; replacing keeps earlier results safe
feedback    what one student's feedback holds
gradebook   an LMS's export with the marks filled in; gradebook_rows finds each student's row
"""
