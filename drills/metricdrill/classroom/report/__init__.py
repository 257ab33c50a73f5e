"""What the marks say about the questions and the class.

statistics  each question's figures; choices counts its answers
suspects    whether those answers speak against its key
advice      what to reteach, and to whom
page        all that as one page, with plots
"""
