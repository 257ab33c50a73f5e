"""A guesser that remembers earlier keys."""

from collections import Counter

from metricdrill.bank.own.guessers import chance_of_success


def remembering_score(questions, *, latest):
    """The percentage scored by picking the texts that were keys most often, or most recently.

    This guesser is shown each key after it answers. It knows a question by its options alone.
    """
    memory, right = Counter(), 0
    for turn, question in enumerate(questions, 1):
        texts = frozenset(option.text for option in question.options)
        scores = [memory[texts, option.text] for option in question.options]
        right += chance_of_success(scores, question)
        for option in question.options:
            if option.correct:
                memory[texts, option.text] = turn if latest else memory[texts, option.text] + 1
    return 100 * right / len(questions)
