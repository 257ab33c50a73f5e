"""Exercises on RAG, judges, rewards and latency."""

import metricbook as mb
from metricbook.working import Working, column, exp, given, ln, mean, step

from .exercise import ByHand, Function, Scenario, name_exercises, option

five_claims = ByHand(
    title="Count the supported claims",
    task='The context says: "Standard delivery costs £4 and takes three days. Express delivery '
    'costs £9. We do not deliver on Sundays." An answer makes five claims: standard delivery '
    "costs £4; it takes three days; express delivery costs £9; parcels also come on Sundays; and "
    "every parcel is insured. What is its **faithfulness**?",
    hints=[
        "For each claim, ask whether the context says it.",
        "A claim that the context does not mention is not supported.",
    ],
    key=mb.faithfulness(3, 5),
    mistakes={
        "silence-as-support": mb.faithfulness(4, 5),
        "unsupported-share": given("not supported", 2) / given("claims", 5),
    },
)

_JUDGE = mb.Confusion(tp=5, fn=15, fp=5, tn=75)
_AGREEMENT, _KAPPA = mb.accuracy(_JUDGE), mb.cohen_kappa(_JUDGE)

kind_judge = ByHand(
    title="A kind judge",
    task="A person and a judge mark 100 answers. Both pass 75, and both fail 5. The judge passes "
    "15 that the person fails, and fails 5 that the person passes. What is **Cohen's kappa**?",
    hints=[
        "The person passes 80 answers, and the judge passes 90. How often would chance agree?",
        "Chance is 0.8 × 0.9 + 0.2 × 0.1, and kappa is (agreement − chance) / (1 − chance).",
    ],
    key=_KAPPA,
    mistakes={
        "agreement-as-kappa": _AGREEMENT,
        "kappa-not-rescaled": _AGREEMENT - _KAPPA.part("chance"),
        "kappa-chance-is-half": (_AGREEMENT - 0.5) / (1 - 0.5),
    },
)

_CHOSEN, _REJECTED = given("chosen", 1), given("rejected", 2)


def _preferred(gap: Working) -> Working:
    return step("P", 1 / (1 + exp(-step("gap", gap))))


reward_loss = ByHand(
    title="The reward model disagrees",
    task="A person prefers answer X to answer Y. The reward model gives X a reward of 1, and Y a "
    "reward of 2. Under the Bradley-Terry model, what is its **loss** for this pair?",
    hints=[
        "The gap is the reward of the chosen answer minus that of the other. It can be negative.",
        "Work out P = 1 / (1 + exp(−gap)). The loss is −ln P.",
    ],
    key=step("loss", -ln(_preferred(_CHOSEN - _REJECTED))),
    mistakes={
        "reward-gap-reversed": -ln(_preferred(_REJECTED - _CHOSEN)),
        "preference-not-loss": _preferred(_CHOSEN - _REJECTED),
        "reward-ratio": -ln(_CHOSEN / (_CHOSEN + _REJECTED)),
    },
)

_TIMES = 140, 2400, 120, 180, 700, 110, 150, 210, 130, 160

ten_requests = ByHand(
    title="Ten requests",
    task=f"Ten requests take these times, in milliseconds: {', '.join(map(str, _TIMES))}. What is "
    "**p90**, by nearest rank?",
    hints=["Sort the times first.", "The position is 90 / 100 × 10. Take the time at that rank."],
    key=mb.percentile(_TIMES, 90),
    mistakes={
        "mean-for-percentile": mean(column("time", _TIMES)),
        "median-for-percentile": mb.percentile(_TIMES, 50),
        "maximum-for-percentile": mb.percentile(_TIMES, 100),
        "percentile-unsorted": given("ninth time", _TIMES[8]),
        "percentile-interpolated": 700 + given("fraction", 0.1) * (2400 - 700),
    },
)

write_win_rate = Function(
    title="Wins that hold",
    task="A judge compares a new model with an old one, twice for each question. The new model's "
    "answer is A the first time, and B the second time. Each verdict is the two letters that the "
    'judge picked, such as `"AA"`. Write `win_rate(verdicts)`, which takes a list of verdicts and '
    "returns the share of all the questions on which the new model wins in both orders.",
    hints=[
        "Which letter is the new model the first time? Which is it the second time?",
        'Count the verdicts that are `"AB"`, and divide by the number of verdicts.',
    ],
    key=lambda verdicts: verdicts.count("AB") / len(verdicts),
    cases=[(["AB", "AA", "BA", "AB"],), (["AA", "AA", "AA"],), (["BB", "AB", "BA", "BA", "AA"],)],
    mistakes={"one-order-trusted": lambda pairs: sum(p[0] == "A" for p in pairs) / len(pairs)},
)

which_half = Scenario(
    title="Which half?",
    task="A RAG system often gives incomplete answers. Its context recall is 0.41, its context "
    "precision is 0.9, and its faithfulness is 0.96. What should you try first?",
    hints=["Which score is low, and which half of the system does it measure?"],
    options=[
        option(
            "Use a larger language model as the generator.",
            "No generator can use evidence that it does not receive.",
            mistake="wrong-half-mended",
        ),
        option(
            "Tell the generator to keep more closely to its context.",
            "A faithfulness of 0.96 shows that the generator already keeps to its context.",
            mistake="wrong-half-mended",
        ),
        option(
            "Retrieve more chunks, or improve the search.",
            "The low score is context recall, so most of the evidence never reaches the generator.",
            correct=True,
        ),
        option(
            "Retrieve fewer chunks, so that the context is cleaner.",
            "Context precision is already high, and fewer chunks cannot raise context recall.",
            mistake="rag-metrics-confused",
        ),
    ],
)

old_price = Scenario(
    title="Last year's price",
    task="The retriever finds last year's price list, which says that delivery costs £3. The "
    'generator answers "Delivery costs £3." Delivery now costs £4. What is the faithfulness of '
    "this answer?",
    hints=["What does faithfulness compare the answer with?"],
    options=[
        option(
            "It is 1, although the answer is false.",
            "The context supports the answer's one claim. Faithfulness checks nothing else.",
            correct=True,
        ),
        option(
            "It is 0, because the answer is false.",
            "Faithfulness compares the answer with the context, and the context does say £3.",
            mistake="faithful-as-true",
        ),
        option(
            "It is 0, because the retriever found the wrong page.",
            "The wrong page lowers the retriever's scores. Faithfulness measures the generator.",
            mistake="rag-metrics-confused",
        ),
    ],
)

name_exercises("rag", globals())
