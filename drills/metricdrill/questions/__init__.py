"""A question, its marker and its feedback, all as data.

question                               every kind of question
mistake, picture, rich_text, scales    what a question is made of
marking, summary                       the verdict on one answer, and the score of several
parsing, arithmetic                    reading what was typed
follow_through, formula                marking a later part on the learner's earlier answers
feedback, hints                        what is said, as blocks
storage                                a question as JSON and back
"""
