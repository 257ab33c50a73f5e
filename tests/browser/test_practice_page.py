"""The practice page, played on a phone's screen with no network."""

import json
import random
from contextlib import contextmanager
from itertools import product
from pathlib import Path

import pytest
from msgspec.structs import replace
from tests.browser.chromium import offline_page
from tests.metricdrill.export.samples import AWKWARD

from metricbook import InputError
from metricbook.working import Table
from metricbook.working.notation import TEXT
from metricdrill import bank, draw
from metricdrill.bank.verbal import Variant, VerbalSkill
from metricdrill.classroom.practice import overview
from metricdrill.export import html
from metricdrill.questions.marking import mark
from metricdrill.questions.question import Option
from metricdrill.questions.steps.derive import steps
from metricdrill.questions.steps.marking import slipped, taken_apart
from metricdrill.questions.steps.walk import Walk

SHOWN = """[document.querySelector(".view").textContent, document.activeElement.textContent,
  document.documentElement.scrollWidth]"""
THREE = [bank.rebuild(id) for id in ("rmse-1", "f1-1", "mae-1")]
RMSE, F1, MAE = THREE


@contextmanager
def opened(browser, folder, questions, before=""):
    (folder / "quiz.html").write_bytes(html.write(questions))
    with offline_page(browser, (360, 740)) as page:
        page.add_init_script(before)
        page.goto((folder / "quiz.html").as_uri())
        yield page


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def push(page, name):
    page.get_by_role("button", name=name).press("Enter")


def asked(page):
    return page.locator(".view").get_attribute("data-question")


def heading(page):
    return page.locator(".heading").text_content()


def pick(page, question, right):
    assert asked(page) == question.id
    letter = next(letter for letter, o in question.lettered.items() if o.correct == right)
    page.locator(f"input[value={letter}]").press("Space")
    press(page, "Enter")
    return question.lettered[letter]


def type_in(page, values):
    boxes = page.locator(".view input:enabled").all()
    for box, value in zip(boxes, values, strict=True):
        box.fill(str(value))
    press(page, "Enter")


def row(step):
    return [f"{float(each.value):.4f}" for each in step.quantities]


def answer(page, question, letters):
    """By keyboard alone, from the question's heading."""
    press(page, *["Tab"] * (1 + page.locator("[data-wide]").count()))
    for letter in question.lettered:
        press(page, *["Space"] * (letter in letters))
        if letter == letters[-1]:
            break
        press(page, "Tab" if question.kind == "multi" else "ArrowDown")
    press(page, "Enter")


def test_by_keyboard_each_verdict_is_the_markers_and_the_summary_counts_them(browser, tmp_path):
    drawn, dice = draw(150, seed=1), random.Random(1)
    questions = [q for q in drawn if q.kind == "choice"][:8]
    questions += [q for q in drawn if q.kind == "multi"][:2]
    verdicts = []
    with opened(browser, tmp_path, questions) as page:
        press(page, "Tab")  # past the menu
        for question in questions:
            chosen = dice.sample(list(question.lettered), len(question.key_letters))
            verdicts.append(verdict := mark(question, "".join(sorted(chosen))))
            answer(page, question, verdict.answer)
            text, focused, width = page.evaluate(SHOWN)
            assert ("Right." in focused) == verdict.correct and question.answer_text in focused
            assert all(mistake.title in text for mistake in verdict.mistakes)
            assert verdict.correct or all(line in text for line in verdict.feedback.splitlines())
            assert page.locator(".lines.wrong").count() == bool(verdict.wrong_working)
            push(page, "Why, for every option")
            text, _, width = page.evaluate(SHOWN)
            assert all(option.feedback in text for option in question.options) and width <= 360
            page.locator("button").first.press("Enter")
        text, focused, _ = page.evaluate(SHOWN)
    assert 0 < (right := sum(verdict.correct for verdict in verdicts)) < 10
    assert focused == f"You got {right} of 10 right."
    assert all(mistake.title in text for verdict in verdicts for mistake in verdict.mistakes)


def test_a_double_tap_counts_once_and_an_instructors_text_stays_text(browser, tmp_path):
    words = f"</script><!--<script><img src=x onerror=document.body.remove()> $data {AWKWARD}"
    options = tuple(Option(f"{words} {n}", n < 2, words) for n in range(4))
    variant = Variant((words, Table((words, "b"), (("c", words),))), options)
    own = bank.ask(VerbalSkill(id="own", topic="losses", hint=words, scenarios=(variant,)), 1)
    with opened(browser, tmp_path, [own, *draw(1, skills=["roc-point"], seed=1)]) as page:
        first, second = (page.locator(f"input[value={letter}]") for letter in own.key_letters)
        first.dblclick()
        page.get_by_role("button", name="Check").click()
        assert page.get_by_role("alert").text_content() == "Choose two options first."
        second.click()
        page.get_by_role("button", name="Check").dblclick()
        text, focused, width = page.evaluate(SHOWN)
        assert "Right." in focused and width <= 360
        assert text.count(words) == 11 and not page.locator("img").count()
        push(page, "Next")
        assert page.locator("img[alt]").evaluate("(i) => i.decode().then(() => i.width)") < 360
        page.get_by_role("button", name="Summary").dblclick()
        text, focused, _ = page.evaluate(SHOWN)
        assert focused == "You got 1 of 1 right so far."
        assert "not tried" in text and "not yet answered 1 of the 2" in text


def test_two_tabs_and_a_second_page_lose_nothing_and_a_retry_changes_no_score(browser, tmp_path):
    (tmp_path / "other.html").write_bytes(html.write(THREE[:2]))
    with opened(browser, tmp_path, THREE) as page:
        tab, address = page.context.new_page(), page.url
        tab.goto(address)
        mistake = pick(page, RMSE, right=False).mistake
        page.reload()
        pick(page, F1, right=True)
        page.goto((tmp_path / "other.html").as_uri())
        pick(page, RMSE, right=True)
        page.close()
        pick(tab, RMSE, right=True)  # it has stood open, and this is not the first answer
        push(tab, "Next")
        pick(tab, MAE, right=False)
        tab.reload()
        assert heading(tab) == "You got 1 of 3 right." and mistake.title in tab.evaluate(SHOWN)[0]
        push(tab, "Retry the 1 that I missed")
        tab.reload()
        pick(tab, MAE, right=True)
        push(tab, "See the summary")
        assert heading(tab) == "You got 1 of 3 right." and tab.locator(".unsaved").is_hidden()
        push(tab, "Forget my answers")
        push(tab, "Forget them")
        assert asked(tab) == RMSE.id
        tab.goto((tmp_path / "other.html").as_uri())
        assert asked(tab) == F1.id


def test_format_1_opens_and_is_handed_in_to_the_class_view(browser, tmp_path):
    items = json.loads(Path(__file__).with_name("practice-1.json").read_bytes())
    with opened(browser, tmp_path, THREE) as page:
        id = json.loads(page.locator("script[type]").text_content())["page"]
        stored = [[f"metricdrill:{id}:{name}", json.dumps(item)] for name, item in items.items()]
        page.evaluate("(items) => items.forEach((item) => localStorage.setItem(...item))", stored)
        page.reload()
        assert (asked(page), heading(page)) == (MAE.id, "Question 2 of 2")
        push(page, "Summary")
        push(page, "Hand in")
        with page.expect_download() as download:
            type_in(page, ["Zoë <b>Example"])
        download.value.save_as(tmp_path / "a.json")
        assert (tmp_path / "a.json").read_text("utf-8") == page.locator("pre").text_content()
    found = overview(tmp_path / "a.json").as_json()
    (zoe,) = found["students"]
    assert (zoe["name"], zoe["right"], zoe["answered"]) == ("Zoë <b>Example", 1, 2)
    assert (found["mistakes"][0]["mistake"], found["steps"][0]["step"]) == (
        "root-forgotten",
        "RMSE",
    )


@pytest.mark.parametrize(
    "refusal",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw Error('blocked'); } })",
        "Storage.prototype.setItem = () => { throw Error('full'); }",
    ],
)
def test_a_browser_that_stores_nothing_says_so_and_the_quiz_goes_on(browser, tmp_path, refusal):
    with opened(browser, tmp_path, THREE, refusal) as page:
        assert "not saving" in page.get_by_role("status").inner_text()
        page.locator("summary").click()
        page.get_by_label("Topic").select_option("classification")
        pick(page, F1, right=True)
        push(page, "See the summary")
        assert heading(page) == "You got 1 of 1 right so far."


def test_a_walk_is_right_only_if_every_step_is_right_at_the_first_try(browser, tmp_path):
    questions = [bank.rebuild(id) for id in ("rmse-1t", "f1-1", "mae-1t")]
    with opened(browser, tmp_path, questions) as page:
        type_in(page, ["lots"])
        assert "Type a number" in page.get_by_role("alert").text_content()
        type_in(page, [987654])
        assert "The answer is" not in page.evaluate(SHOWN)[0]
        for question, slips in zip(questions, (1, 0, 1), strict=True):
            push(page, "Work in steps")
            for number, step in enumerate(steps(question)):
                if slips and number == 1:
                    type_in(page, [987654] * len(step.quantities))
                    assert "Not quite." in page.evaluate(SHOWN)[1]
                type_in(page, row(step))
                assert page.evaluate(SHOWN)[2] <= 360
            page.locator("button").first.press("Enter")
        assert heading(page) == "You got 1 of 3 right."
        push(page, "Hand in")
        stumbles = json.loads(page.locator("pre").text_content())["steps"]
    assert stumbles == {q.skill: {steps(q)[1].name: 1} for q in questions[::2]}


# The page's own script and tables, with no screen: for each answer, [right, mistake] or "again".
LOOK_UP = """([script, cases]) => {
  const { questions } = JSON.parse(document.querySelector("script[type]").text);
  const [onNumber, onStep] = Function(`${script}; return [verdictOnNumber, verdictOnStep]`)();
  return cases.map(([n, step, texts]) => {
    const q = questions[n];
    const found = step === null ? onNumber(q, texts[0]) : onStep(q, q.steps[step], texts);
    return found.again ? "again" : [Boolean(found.right), found.mistakes?.[0] ?? null];
  });
}"""


def spellings(value, unit):
    near = [value + unit * n for n in (0, -1, 1, -0.5, 0.5, 1.6)]
    plain = {f"{number:.{places}f}" for number, places in product(near, range(5))}
    other = [f"{100 * value:.1f}%", f"{100 * value:.0f}", f"{value:,.2f}", f"{value * 7:.3f} / 7"]
    return [*sorted(plain), *other, f"{value:.2f}".replace(".", ",").replace("-", "−")]


def as_listed(verdict):
    return "again" if verdict.nearly else [verdict.correct, verdict.mistake and verdict.mistake.id]


def walked(question, number, texts):
    walk = Walk(question, number)
    try:
        walk.answer(" ".join(texts), TEXT)
    except InputError:
        return "again"
    return as_listed(walk.verdict)


def test_the_verdict_on_a_typed_number_or_step_is_the_markers(browser, tmp_path):
    skills = [s for s in bank.skills(typed=True) if s.form == "plain"]
    questions = [replace(bank.ask(s, 1, typed=True), options=()) for s in skills]
    cases, expected, dice = [], [], random.Random(1)
    for n, question in enumerate(questions):
        for number in question.numbers:
            for text in dice.sample(spellings(float(number.value), float(question.scale.unit)), 8):
                cases.append([n, None, [text]])
                expected.append(as_listed(mark(question, text)))
        slips = list(taken_apart(question))
        for number, step in enumerate(steps(question)):
            rows = [[float(each.value) for each in step.quantities]] * 2
            for values in rows + [values for _, values in slipped(step, slips)][:1]:
                texts = [f"{value:.{dice.choice([1, 2, 2, 3, 3, 4])}f}" for value in values]
                cases.append([n, number, texts])
                expected.append(walked(question, number, texts))
    script = (Path(html.__file__).parent / "page/numbers.js").read_text("utf-8")
    with opened(browser, tmp_path, questions) as page:
        found = page.evaluate(LOOK_UP, [script, cases])
    pairs = zip(cases, found, expected, strict=True)
    assert [(questions[c[0]].id, c[1:], a, b) for c, a, b in pairs if a != b] == []
    assert len(cases) > 3000 and "again" in expected
