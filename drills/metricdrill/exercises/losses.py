"""Exercises on losses."""

import math

import metricbook as mb
from metricbook.working import column, given, ln, mean, step

from .exercise import ByHand, Function, Scenario, name_exercises, option

_SPAM, _SAID = [1, 0, 1], [0.8, 0.4, 0.25]
_LOSS = mb.cross_entropy(_SPAM, _SAID)

three_emails = ByHand(
    title="Three emails",
    task="A filter gives three emails spam probabilities of 0.8, 0.4 and 0.25. The first and the "
    "third are spam. What is the mean **cross-entropy**, in nats? Use ln 0.8 ≈ −0.223, "
    "ln 0.6 ≈ −0.511, ln 0.4 ≈ −0.916 and ln 0.25 ≈ −1.386.",
    hints=[
        "For each email, find the probability that the filter gave to its true class.",
        "The second email is not spam, so its true class got 1 − 0.4.",
    ],
    key=_LOSS,
    share=False,
    mistakes={
        "loss-of-positive-class": mb.cross_entropy([1, 1, 1], _SAID),
        "loss-negatives-free": mb.cross_entropy([1, 1], _SAID[::2]),
        "loss-summed": _LOSS * 3,
        "loss-sign-dropped": -_LOSS,
        "loss-in-bits": _LOSS / ln(2),
        "loss-in-base-ten": _LOSS / ln(10),
        "brier-instead": mb.brier(_SPAM, _SAID),
    },
)

_TOKENS = [1 / 2, 1 / 4, 1 / 64]
_PERPLEXITY, _P = mb.perplexity(_TOKENS), column("p", _TOKENS)

three_tokens = ByHand(
    title="Three tokens",
    task="A language model gives the three tokens that really came next probabilities of 1/2, "
    "1/4 and 1/64. What is its **perplexity**?",
    hints=[
        "Find −ln p for each token and take the mean. Then raise e to that power.",
        "You can do without a calculator: the three losses are ln 2, 2 ln 2 and 6 ln 2.",
    ],
    key=_PERPLEXITY,
    mistakes={
        "perplexity-is-loss": ln(_PERPLEXITY),
        "perplexity-is-bits": ln(_PERPLEXITY) / ln(2),
        "perplexity-of-mean": 1 / mean(_P),
        "perplexity-arithmetic-mean": mean(1 / _P),
        "perplexity-mixed-bases": 2 ** ln(_PERPLEXITY),
        "perplexity-of-total": _PERPLEXITY**3,
        "loss-sign-dropped": 1 / _PERPLEXITY,
    },
)

_SURE, _HARMLESS = given("p", 0.9), given("y", 0)
_GRADIENT = step("gradient", 2 * (_SURE - _HARMLESS) * _SURE * (1 - _SURE))

a_weak_push = ByHand(
    title="A weak push",
    task="Through a sigmoid, a model gives a harmless message (y = 0) a probability of 0.9 of "
    "being a violation. What is the gradient of the **squared error** on the logit?",
    hints=[
        "You need two slopes. The first is the slope of the squared error, 2 × (p − y).",
        "Multiply that by the slope of the sigmoid, which is p × (1 − p).",
    ],
    key=_GRADIENT,
    share=False,
    mistakes={
        "gradient-misread": _SURE - _HARMLESS,
        "sigmoid-slope-dropped": 2 * _SURE,
        "loss-not-gradient": _SURE**2,
        "gradient-sign": -_GRADIENT,
        "gradient-two-dropped": _GRADIENT / 2,
        "gradient-of-other-label": 2 * (_SURE - 1) * _SURE * (1 - _SURE),
    },
)

write_cross_entropy = Function(
    title="Cross-entropy",
    task="Write `cross_entropy(y_true, probabilities)`: the mean loss, in nats. Each label is 1 "
    "or 0, and each probability is that of class 1. If a true class was given probability 0, "
    "return `math.inf`.",
    hints=[
        "First list the probability of each row's true class: `p if y == 1 else 1 - p`.",
        "`math.log(0)` raises an error, so look for a 0 in that list before you take logarithms.",
    ],
    key=mb.cross_entropy,
    cases=[
        ([1, 0, 1], [0.9, 0.2, 0.4]),
        ([0, 0], [0.3, 0.99]),
        ([1], [0.5]),
        ([1, 0], [1.0, 0.0]),
        ([1, 0], [0.8, 1.0]),
    ],
    mistakes={
        "loss-of-positive-class": lambda y, p: mb.cross_entropy([1] * len(y), p),
        "loss-negatives-free": lambda y, p: (
            -sum(math.log(b) for a, b in zip(y, p, strict=True) if a) / len(y)
        ),
        "loss-summed": lambda y, p: mb.cross_entropy(y, p) * len(y),
        "loss-sign-dropped": lambda y, p: -mb.cross_entropy(y, p),
        "loss-in-bits": lambda y, p: mb.cross_entropy(y, p) / ln(2),
    },
)

which_loss = Scenario(
    title="Which loss?",
    task="Four teams each name the loss that they will minimise by gradient descent. Which "
    "**two** have made the standard choice?",
    hints=[
        "Ask what each model produces. Is it a quantity, or a probability for each class?",
        "A loss needs a slope that tells the weights which way to go.",
    ],
    options=[
        option(
            "Cross-entropy, to predict the price of a house.",
            "Cross-entropy scores probabilities. A price is a quantity, so use MSE or MAE.",
            mistake="loss-task-swap",
        ),
        option(
            "Cross-entropy, to predict the next token.",
            "Predicting a token is classification, with a class for each token in the vocabulary.",
            correct=True,
        ),
        option(
            "1 − F1, to flag fraudulent payments.",
            "F1 is flat almost everywhere. Train on cross-entropy, and evaluate with F1.",
            mistake="metric-as-loss",
        ),
        option(
            "MSE, to predict minutes of delay when large errors are especially costly.",
            "Minutes of delay are a quantity, and MSE gives the most weight to large errors.",
            correct=True,
        ),
    ],
)

loss_fell = Scenario(
    title="The loss fell",
    task="Between two checkpoints, cross-entropy on held-out data falls from 0.41 to 0.33. "
    "F1 on the same data, at the same threshold, stays at 0.72. What can explain it?",
    hints=["Which of the two numbers can move while every flag stays the same?"],
    options=[
        option(
            "Only a bug: a lower loss always means a higher F1.",
            "Probabilities can improve without crossing the threshold, and then F1 cannot move.",
            mistake="loss-and-metric-in-step",
        ),
        option(
            "The model is overfitting its training data.",
            "Overfitting would tend to raise the loss on held-out data, but that loss fell.",
            mistake="overfitting-misread",
        ),
        option(
            "The probabilities improved without crossing the threshold.",
            "The loss depends on the probabilities, but F1 depends only on what is flagged.",
            correct=True,
        ),
        option(
            "Precision and recall both rose, and the two rises cancelled.",
            "Two rises cannot cancel. If precision and recall both rise, F1 rises too.",
            mistake="rises-cancel-in-f1",
        ),
    ],
)

rising_reward = Scenario(
    title="The reward keeps rising",
    task="During RLHF, the reward model's score climbs steadily. But people who compare answers, "
    "without knowing which model wrote them, now prefer an earlier checkpoint. The new answers "
    "are longer, and full of empty praise. What should you do?",
    hints=["Which of the two measurements is the goal, and which only stands in for it?"],
    options=[
        option(
            "Train for longer, since the reward is still rising.",
            "More training on the same reward would teach the model to fool it even more.",
            mistake="reward-as-goal",
        ),
        option(
            "Ship the new checkpoint, since the reward model is more consistent than people.",
            "The reward model exists to predict what people prefer, and here it is failing.",
            mistake="reward-as-goal",
        ),
        option(
            "Ship whichever checkpoint has the lower perplexity.",
            "Perplexity measures next-token prediction, not which answer people prefer.",
            mistake="perplexity-as-quality",
        ),
        option(
            "Keep the earlier checkpoint, and retrain the reward model on the new comparisons.",
            "This is reward hacking. Let the people's judgment decide which checkpoint to keep, "
            "and use their new comparisons to improve the reward model.",
            correct=True,
        ),
    ],
)

name_exercises("losses", globals())
