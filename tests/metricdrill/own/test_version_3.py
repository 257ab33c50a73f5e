"""Short questions, maths and code, written answers, and formulas of an instructor's own."""

import io
import re
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from tests.metricdrill.running import as_asked

from metricbook import InputError
from metricbook.working.notation import TEXT
from metricdrill import bank
from metricdrill.bank.blueprint import quiz_on
from metricdrill.bank.own.folder import OwnBank, use
from metricdrill.bank.own.lint import examine
from metricdrill.export import gift, moodle, qti
from metricdrill.questions import feedback, storage
from metricdrill.questions.hints import hints
from metricdrill.questions.marking import mark
from metricdrill.questions.printing import markup
from metricdrill.questions.rich_text import Rich, read_rich
from metricdrill.questions.steps.derive import steps
from metricdrill.selection import Rules, Selector

BANK = Path(__file__).with_name("bank-3")
TRUE_OR_FALSE = "r2-can-be-negative-d9db3"


def ask(*ids):
    use(BANK)
    return [bank.rebuild(id) for id in ids]


def written(folder, text, version=3):
    (folder / "regression.toml").write_text(f"version = {version}\n{text}", encoding="utf-8")
    return OwnBank(folder)


def test_true_comes_first_and_none_of_the_above_comes_last():
    for seed in range(12):
        truth, formula = ask(f"{TRUE_OR_FALSE}-{seed}", f"formula-{seed}")
        assert [(o.text, o.correct) for o in truth.options] == [("True", True), ("False", False)]
        assert formula.options[-1].text == "None of the above"


def test_a_made_id_survives_reordering_and_tells_equal_stems_apart(tmp_path):
    one, two = (f'[[question]]\nstem = "Which?"\nright = "{x}"\nwrong = "no"\n' for x in "ab")
    before = [skill.id for skill in written(tmp_path, one + two).skills]
    assert len(set(before)) == 2
    assert [skill.id for skill in written(tmp_path, two + one).skills] == before[::-1]


def test_nothing_is_said_where_no_reason_or_hint_was_written():
    (question,) = ask(f"{TRUE_OR_FALSE}-1")
    verdict = mark(question, "B")
    assert feedback.feedback(verdict, TEXT) == [
        ("wrong", "Not quite.", "The answer is A."),
        ("Your answer: B",),
    ]
    assert hints(question, TEXT) == [] and "" not in feedback.why(question, TEXT)
    assert b"<hint" not in moodle.write([question])


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"$R^2 = 1 - \frac{RSS}{TSS}$", "R² = 1 − RSS/TSS"),
        (r"$\frac{2 TP}{TP + FN}$", "(2 TP)/(TP + FN)"),
        (r"$\frac{a}{b}^2$", "(a/b)²"),
        (r"$\sqrt{x + 1}$ or $e^{-x}$", "√(x + 1) or e^(−x)"),
        (r"$5 or $x_i$", "$5 or xᵢ"),
        ("`a * $b$`", "`a * $b$`"),
    ],
)
def test_maths_reads_rightly_on_one_line(source, text):
    assert read_rich(source) == text and isinstance(read_rich(source), Rich)


@pytest.mark.parametrize("text", ["$5 and $10", "$5-$10", "5$ or 10$", "*a* <b> #c", "a ` b"])
def test_prices_and_other_signs_are_text(text):
    assert read_rich(text) == text and type(read_rich(text)) is str


@pytest.mark.parametrize("maths", [r"\input{a}", "{a", "a}", r"\frac12", "x^", "{" * 99, "^" * 9])
def test_maths_that_is_not_understood_is_refused(maths):
    with pytest.raises(InputError, match="Could not read the maths"):
        read_rich(f"${maths}$")


def test_text_inside_markup_stays_text():
    html = markup.text(read_rich(r"`<img>` $\text{<img>} < x^2$"))
    assert "<img" not in html and "<code>&lt;img&gt;</code>" in html and "<sup>2</sup>" in html


def test_backslashes_that_toml_took_for_control_codes_are_put_back():
    (question,) = ask("formula-1")
    assert "TP/(TP + FP) × 2" in [option.text for option in question.options]


def test_in_version_2_dollars_and_backticks_are_text(tmp_path):
    wrong = "".join(f'{{ wrong = "{x}", mistake = "r2-bounded", why = "No." }}, ' for x in "ab")
    text = 'id = "q"\nstem = "$x^2$ `y`"\nhint = "H"\n'
    text += f'option = [{wrong}{{ right = "None of the above", why = "Yes." }}]'
    ((stem, options),) = written(tmp_path, f"[[question]]\n{text}", 2).skills[0].variants
    assert stem == ("$x^2$ `y`",) and not any(option.last for option in options)


def test_every_question_in_the_manual_opens(tmp_path):
    manual = (Path(__file__).parents[3] / "docs/questions.md").read_text("utf-8")
    examples = re.findall(r"\[\[(?:question|calculation)\]\]\n.*?(?=```)", manual, re.DOTALL)
    own = written(tmp_path, "\n".join(examples))
    assert own.faults == [] and len(own.skills) == len(examples) > 5


@pytest.mark.parametrize("exam", [True, False])
def test_a_calculation_with_fixed_numbers_serves_exams_and_practice(tmp_path, exam):
    text = "story = 'P is {p}.'\nranges = { p = 0.5 }\nsteps = { F1 = '2 * p / (p + 1)' }"
    bank.add(written(tmp_path, f"[[calculation]]\nid = 'fixed'\n{text}").skills)
    (question,) = Selector(1, Rules(exam=exam)).select(quiz_on(skills=["fixed"]))
    assert question.answer == pytest.approx(2 / 3)


def test_only_an_older_file_needs_a_topic(tmp_path):
    file = tmp_path / "week.toml"
    file.write_text('version = 3\n[[question]]\nstem = "So?"\nright = true')
    assert [skill.topic for skill in OwnBank(tmp_path).skills] == ["choosing"]
    file.write_text('version = 2\n[[question]]\nstem = "So?"\nright = true')
    no_topic, too_old = OwnBank(tmp_path).faults
    assert "It has no topic" in no_topic and "version = 3" in too_old


def test_a_formula_gives_numbers_steps_and_a_typed_answer():
    for question in ask("npv-1", "npv-2"):
        tn, fn = map(int, re.findall(r"\d+", question.stem_text)[:2])
        assert question.kind == "number" and len(question.stem) == 1
        assert [(s.name, s.answer) for s in steps(question)] == [
            ("cleared", tn + fn),
            ("NPV", pytest.approx(tn / (tn + fn))),
        ]
        assert mark(question, f"{tn / (tn + fn):.3f}").correct
        assert not mark(question, f"{tn / (tn + fn) - 0.005:.3f}").correct


def test_wrong_formulas_are_options_and_are_recognised_when_typed():
    choice, typed = ask("ppv-1", "ppv-1t")
    p, sens, spec = map(float, re.findall(r"0\.\d+", typed.stem_text))
    assert typed.answer == pytest.approx(p * sens / (p * sens + (1 - p) * (1 - spec)))
    assert mark(typed, str(sens)).mistake.title == "Worked out as sens"
    assert len(choice.options) == 4


def test_a_story_may_drop_its_table_only_if_it_gives_the_numbers(tmp_path):
    assert all(isinstance(block, str) for block in ask("notable-1")[0].stem)
    text = (BANK / "classification.toml").read_text("utf-8").rpartition("[[calculation]]")[2]
    text = text.replace("{positives}", "many").replace("notable", "other")
    (fault,) = written(tmp_path, f"[[calculation]]{text}").faults
    assert "depends on fn" in fault


def test_everything_survives_storing():
    asked = ask("formula-1", "essay-1", "ppv-1", "npv-1")
    formula, essay, *numeric = storage.loads(storage.dumps(asked))
    assert [formula, essay] == asked[:2] and formula.keeps_order
    assert markup.page([*formula.stem, *essay.model]) == markup.page(
        [*asked[0].stem, *asked[1].model]
    )
    assert [*map(as_asked, numeric)] == [*map(as_asked, asked[2:])]


def test_an_lms_gets_an_essay_and_does_not_shuffle_a_last_option():
    asked = ask("essay-1", "formula-1")
    _, essay, _, formula = ElementTree.fromstring(moodle.write(asked))
    assert essay.get("type") == "essay" and "exceed" in essay.findtext("graderinfo/text")
    assert formula.findtext("shuffleanswers") == "false"
    assert re.search(r"negative\.</p>\{\n\t####[^\n]*\n\}", gift.write(asked).decode())
    with zipfile.ZipFile(io.BytesIO(qti.write(asked))) as archive:
        everything = b"".join(map(archive.read, archive.namelist()))
    assert b"essay_question" in everything and b"<shuffle_answers>false" in everything


def test_a_quiz_leaves_out_a_written_answer():
    use(BANK)
    assert {q.skill for q in Selector(1).select(quiz_on(skills=["essay", "npv"]))} == {"npv"}
    with pytest.raises(InputError, match="marked by hand"):
        Selector(1).select(quiz_on(skills=["essay"]))


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        (
            "[[question]]\nid = 'Bad id'\ntopic = 'nope'\nstem = '$\\foo$ {x}'\nhnit = 'H'\n"
            "right = 'a'\nwrong = ['A', { text = 'b', mistake = 'nothing' }]",
            ["no topic", "'hnit'", "'Bad id'", "no mistake", "{x}", "\\foo", "read the same"],
        ),
        (
            "[[calculation]]\nstory = '{a} {z}'\nranges = { a = [9, 1], b = [1, 5] }\n"
            "steps = { x = 'a + c', y = 'a / (b - b)' }\nwrong = ['__import__(a)']",
            ["ranges.a", "{z}", "no c.", "by zero", "no __import__", "give {b}"],
        ),
    ],
)
def test_all_of_a_questions_faults_are_named_at_once(tmp_path, text, faults):
    found = written(tmp_path, text).faults
    assert len(found) == len(faults) and all(map(str.__contains__, found, faults)), found


def test_a_small_bank_is_not_failed_by_the_guessers(tmp_path):
    text = "".join(f'[[question]]\nstem = "Is {n} so?"\nright = true\n' for n in range(15))
    text += "".join(
        f'[[question]]\nstem = "Why {n}?"\nright = "The long one"\nwrong = ["a", "b", "c"]\n'
        for n in range(5)
    )
    written(tmp_path, text)
    assert examine(tmp_path).faults == []
