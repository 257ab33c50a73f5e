"""A learner with a calculator, who sees only the page. It shares no code with metricbook."""

import math
import re
from decimal import Decimal, localcontext
from fractions import Fraction

NUMERAL = r"\d+(?:\.\d+)?(?:e-?\d+)?"
TOKEN = rf"{NUMERAL}|∞|ln|log₂|exp|[+−×/^²√|()]"


def _key(function, x):
    """A function key, good to 120 digits; a result that is a short decimal comes out exactly."""
    with localcontext(prec=120):
        result = function(x if isinstance(x, Decimal) else Decimal(x.numerator) / x.denominator)
    with localcontext(prec=110):
        return Fraction(+result) if result.is_finite() else float(result)


KEYS = {
    "√": Decimal.sqrt,
    "ln": Decimal.ln,
    "log₂": lambda x: x.ln() / Decimal(2).ln(),
    "exp": Decimal.exp,
}


def is_numeric(form):
    return bool(re.fullmatch(rf"(?:{TOKEN}| )++", form))


def calculate(form):
    """The value of a form in numerals: a Fraction, an infinity, or nan after dividing by 0."""
    assert is_numeric(form), form
    tokens = ["", *reversed(re.findall(TOKEN, form))]

    def take(*wanted):
        return tokens.pop() if tokens[-1] in wanted else None

    def terms():
        value = factors()
        while sign := take("+", "−"):
            value += factors() * (1 if sign == "+" else -1)
        return value

    def factors():
        value = power()
        while sign := take("×", "/"):
            other = power()
            value = value * other if sign == "×" else value / other if other else math.nan
        return value

    def power():
        if take("−"):
            return -power()
        value = atom()
        if take("^"):
            exponent = power()
            if exponent.denominator == 1 or value == 0:
                return Fraction(value**exponent)
            return _key(Decimal.exp, exponent * _key(Decimal.ln, value))
        return value * value if take("²") else value

    def atom():
        token = tokens.pop()
        if token in KEYS:
            x = atom()
            return _key(KEYS[token], Decimal(x) if isinstance(x, float) else x)
        if token in ("(", "|"):
            value = terms()
            assert take(")" if token == "(" else "|"), form
            return value if token == "(" else abs(value)
        return math.inf if token == "∞" else Fraction(token)

    value = terms()
    assert tokens == [""], form
    return value


def rounds_to(value, printed):
    """Whether the value, rounded half up, is what was printed. A printed 0.8 claims 0.800."""
    if printed == "undefined":
        return value != value
    if isinstance(value, float) or re.search("[∞/]", printed):
        return value == calculate(printed)
    last = Decimal(printed.replace("−", "-")).as_tuple().exponent
    unit = Fraction(10) ** (last if "e" in printed else min(last, -3))
    rounded = math.floor(abs(value) / unit + Fraction(1, 2)) * unit
    return (-rounded if value < 0 else rounded) == calculate(printed)


def read(text):
    """The equations, as (name, [(sign, form), ...]), and the tables, as lists of dicts."""
    equations, tables = [], []
    for paragraph in text.split("\n\n")[:-1]:  # the last is the sentence
        header, *lines = paragraph.split("\n")
        if re.match(r"(text|first item) +\[", header):  # marked words, with no arithmetic
            continue
        if lines and set(lines[0]) == {"-"}:
            rows = _rows(header, lines[1:])
            if tables and set(tables[-1][-1].values()) in ({"total", ""}, {"largest", ""}):
                rows = [a | b for a, b in zip(tables.pop(), rows, strict=True)]  # continued
            tables.append(rows)
            continue
        for line in re.sub(r"\s*\n +", " ", paragraph).split("\n"):
            name, *rest = re.split(r" +(=|≈|is) ", line)
            equations.append((name, list(zip(rest[::2], rest[1::2], strict=True))))
    return equations, tables


def _rows(header, lines):
    """The first column starts at the margin, and the others end where their titles do."""

    def cells(line):
        return {cell.start() and cell.end(): cell[0] for cell in re.finditer(r"\S+( \S+)*", line)}

    titles = cells(header)
    return [{title: row.get(at, "") for at, title in titles.items()} for row in map(cells, lines)]


def faults(text):
    """Everything on the page that does not check."""
    equations, tables = read(text)
    words = " ".join(text.split())
    for name, forms in equations:
        yield from _equation_faults(name, forms)
    definitions = [(name, forms[0][1]) for name, forms in equations if len(forms) == 1]
    for *rows, footer in tables:
        if next(iter(footer.values())) in ("total", "largest"):
            yield from _table_faults(rows, footer, definitions, "and counts 0" in words)


def _equation_faults(name, forms):
    result = forms[-1][1]
    numeric = [(sign, form) for sign, form in forms if is_numeric(form)]
    values = [calculate(form) for _, form in numeric]
    for (sign, form), value, before in zip(numeric, values, values[:1] + values, strict=False):
        if not rounds_to(value, result):
            yield f"{name}: {form} is not {result}"
        if sign == "=" and value != before and result != "undefined":
            yield f"{name}: = before {form} is not exact"


def _table_faults(rows, footer, definitions, undefined_counts_0):
    *_, (term, total) = footer.items()
    if next(iter(footer)) == "item" and term != "score":  # BLEU's counts, such as "4 of 5"
        yield from _count_faults(rows, footer)
        return
    if not any(next(iter(row.values())).startswith("…") for row in rows):
        reduce = sum if "total" in footer.values() else max
        cells = [row[term] for row in rows]
        value = math.nan if "undefined" in cells else reduce(map(calculate, cells))
        if not rounds_to(value, total):
            yield f"the column {term} does not come to {total}"
    for row in rows:
        for title, cell in row.items():
            formulas = [title, *(formula for name, formula in definitions if name == title)]
            known = {name: text for name, text in row.items() if name != title and text}
            forms = list(filter(is_numeric, (_filled(formula, known) for formula in formulas)))
            values = [calculate(form) for form in forms]
            values += [Fraction(0) for value in values if value != value and undefined_counts_0]
            if cell and values and not any(rounds_to(value, cell) for value in values):
                yield f"{title}: {forms[0]} is not {cell}"


def _count_faults(rows, footer):
    for title, total in list(footer.items())[1:]:
        cells = [row[title].split(" of ") for row in rows]
        if [""] not in cells:
            sums = (str(sum(map(int, counts))) for counts in zip(*cells, strict=True))
            if " of ".join(sums) != total:
                yield f"the column {title} does not come to {total}"


def _filled(formula, known):
    names = "|".join(map(re.escape, sorted(known, key=len, reverse=True))) or "$^"
    return re.sub(rf"(?<![a-zA-Z])({names})(?![a-zA-Z])", lambda m: f"({known[m[0]]})", formula)
