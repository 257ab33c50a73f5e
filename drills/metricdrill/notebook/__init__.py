"""The drill in a notebook: `quiz("regression")` alone, `projector("regression")` for a class.

quiz_widget, quiz_summary                 the quiz
panel, answers                            one question with its tutor, also for an exercise's steps
projector_widget, projector_html, votes   the projector
controls, captions                        what the quiz and the projector share
plots                                     the learner's progress
"""

from .projector_widget import projector
from .quiz_widget import quiz

__all__ = ["projector", "quiz"]
