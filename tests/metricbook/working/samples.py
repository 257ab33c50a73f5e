"""Seeded workings of every metric, on tidy input and on awkward input."""

import random

import metricbook as mb

NUMBERS = {
    "whole": lambda rng: rng.randint(-20, 200),
    "tenths": lambda rng: rng.randint(-50, 500) / 10,
    "halves": lambda rng: rng.randrange(5, 400, 10) / 10**4,
    "17 digits": lambda rng: rng.gauss(0, 30),
    "tiny": lambda rng: rng.gauss(0, 1e-9),
    "huge": lambda rng: rng.gauss(0, 1e15),
    "offset": lambda rng: 1e9 + rng.randint(0, 50) / 10,
    "mixed": lambda rng: rng.choice([0, 1, -1]) * rng.random() * 10 ** rng.randint(-12, 12),
}
PROBABILITIES = {
    "hundredths": lambda rng: rng.randint(1, 99) / 100,
    "certain": lambda rng: rng.choice([0, 0.25, 0.5, 1, 1]),
    "17 digits": lambda rng: rng.random(),
    "extreme": lambda rng: abs(rng.randint(0, 1) - rng.random() * 10 ** -rng.randint(1, 20)),
    "vanishing": lambda rng: rng.random() * 10 ** -rng.randint(0, 200),
}
AVERAGES = ["macro", "micro", "weighted"]


def _rows(rng):
    return rng.choice([1, 2, 3, 3, 4, 4, 5, 6, 8, 9, 16, 20, 21, 1001])


def _column(rng, kinds, rows):
    draw = rng.choice(list(kinds.values()))
    return [draw(rng) for _ in range(rows)]


def _confusion(rng):
    most = rng.choice([2, 9, 16, 80, 1000, 10**7])
    return mb.Confusion(**{name: rng.randint(0, most) for name in ("tp", "fp", "fn", "tn")})


def counts(rng):
    c = _confusion(rng)
    yield from (metric(c) for metric in (mb.precision, mb.recall, mb.f1, mb.specificity))
    yield from (metric(c) for metric in (mb.accuracy, mb.baseline_accuracy, mb.balanced_accuracy))
    yield from (metric(c) for metric in (mb.false_positive_rate, mb.mcc, mb.cohen_kappa))
    yield mb.fbeta(c, beta=rng.choice([0.5, 2, 0.1, 1 / 3, 10]))
    yield mb.expected_cost(c, fp_cost=rng.choice([1, 0.05, 1 / 3]), fn_cost=rng.randint(0, 500))


def classes(rng):
    labels, rows = range(rng.choice([2, 3, 4, 8, 25])), _rows(rng) * 3
    data = rng.choices(labels, k=rows), rng.choices(labels, k=rows)
    yield from (metric(*data) for metric in (mb.accuracy, mb.balanced_accuracy))
    yield from (metric(*data) for metric in (mb.mcc, mb.cohen_kappa))
    needs = [_confusion(rng) for _ in range(rng.randint(1, 5))]
    for metric in (mb.precision, mb.recall, mb.f1):
        yield metric(*rng.choice([data, [needs]]), average=rng.choice(AVERAGES))
    yield mb.fbeta(*data, beta=2, average=rng.choice(AVERAGES))


def scores(rng):
    rows = _rows(rng)
    data = rng.choices([0, 1], k=rows), _column(rng, NUMBERS | PROBABILITIES, rows)
    yield from (mb.roc_auc(*data), mb.pr_auc(*data))
    yield mb.best_threshold(*data, fp_cost=rng.choice([1, 0.1]), fn_cost=rng.randint(1, 9))


def regression(rng):
    rows = _rows(rng)
    cells = _column(rng, NUMBERS, 2 * rows)
    data = cells[:rows], cells[rows:]
    yield from (metric(*data) for metric in (mb.rmse, mb.mae, mb.max_error, mb.mse))
    yield from (metric(*data) for metric in (mb.r2, mb.explained_variance, mb.mape))
    if rows > 2:
        yield mb.adjusted_r2(*data, predictors=1)


def losses(rng):
    rows = _rows(rng)
    flags, p = rng.choices([0, 1], k=rows), _column(rng, PROBABILITIES, rows)
    yield mb.cross_entropy(flags, p, clip=rng.choice([None, None, 1e-15]))
    yield mb.cross_entropy(flags, [[1 - cell, cell] for cell in p])
    yield from (mb.brier(flags, p), mb.perplexity(p), mb.calibration_error(flags, p))


def _ranking(rng):
    scale = rng.choice([[0, 1], [0, 0, 1, 2, 3], [-1, 0, 0.5, 2.5, 10]])
    grades = rng.choices(scale, k=min(_rows(rng), 40))
    return mb.Ranking(grades, judged=grades + rng.choices(scale, k=rng.randint(0, 4)))


def rankings(rng):
    r, k = _ranking(rng), rng.randint(1, 12)
    yield from (metric(r, k) for metric in (mb.precision_at, mb.recall_at, mb.success_at, mb.dcg))
    yield from (metric(r) for metric in (mb.reciprocal_rank, mb.r_precision))
    yield mb.average_precision(r, rng.choice([k, None]))
    yield mb.ndcg(r, rng.choice([k, None]), gain=rng.choice(["linear", "exponential"]))
    queries = [_ranking(rng) for _ in range(rng.choice([1, 2, 3, 5, 22]))]
    yield from (mb.mrr(queries), mb.mrr(queries, k), mb.mean_average_precision(queries))


def samples(rng):
    most = rng.choice([1, 3, 20, 40, 2000, 10**6, 10**12])
    n, m = rng.randint(1, most), rng.randint(1, most)
    k, j = (rng.choice([0, each, *(rng.randint(0, each) for _ in range(4))]) for each in (n, m))
    yield mb.wilson_interval(k, n, rng.choice([0.95, 0.95, 0.5, 0.999]))
    yield from (mb.mcnemar(k, j), mb.mcnemar(k, k + rng.randint(0, 30)))
    yield from (mb.two_proportion_test(k, n, j, m), mb.two_proportion_test(k, n, k, n + 3))
    truth, first, second = (_column(rng, NUMBERS, 5) for _ in range(3))
    yield mb.bootstrap(mb.mae, truth, first, rng.choice([None, second]), resamples=40)


def _text(rng):
    vocabulary = rng.choice(
        ["a b c", "the refund arrives in five days . , $5 a|b", "退款 已 到账 é"]
    )
    lines = (rng.choices(vocabulary.split(), k=rng.choice([0, 2, 6, 9, 60])) for _ in range(2))
    return "\n".join(map(" ".join, lines))


def texts(rng):
    size = rng.choice([1, 1, 1, 2, 3, 21])
    references = [[_text(rng) for _ in range(rng.choice([1, 1, 2]))] for _ in range(size)]
    data = references, [rng.choice([each[0][2:], _text(rng)]) for each in references]
    yield from (mb.bleu(*data, rng.randint(1, 6), smooth) for smooth in (False, True))
    measure = rng.choice(["f1", "f1", "recall", "precision"])
    yield from (mb.rouge(*data, kind, measure) for kind in ("1", "2", "L", "Lsum"))
    yield from (mb.exact_match(*data), mb.token_f1(*data))
    width, n = rng.choice([1, 3, 9, 25]), rng.choice([1, 5, 10, 200])
    rows = [_column(rng, PROBABILITIES, width) for _ in range(rng.choice([1, 4, 22]))]
    yield mb.bertscore(rows, measure)
    yield mb.pass_at_k(n, rng.randint(0, n), rng.randint(1, n))
    yield mb.faithfulness(rng.randint(0, n - 1), n - 1)
    yield mb.percentile(_column(rng, NUMBERS, _rows(rng)), rng.choice([0, 50, 95, 99.9, 100]))


FAMILIES = [counts, classes, scores, regression, losses, rankings, texts, samples]


def workings(family, seeds):
    return [working for seed in seeds for working in family(random.Random(seed))]
