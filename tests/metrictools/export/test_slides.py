"""What a slide says, and in what order."""

from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from metrictools.export import slides
from metrictools.export.cells import parse


def prose(text, kind="-"):
    return new_markdown_cell(text, metadata={"slideshow": {"slide_type": kind}})


def code(source, kind="-", shows=None, prints=None):
    outputs = [new_output("display_data", {"text/markdown": shows})] if shows else []
    outputs += [new_output("stream", text=prints)] if prints else []
    return new_code_cell(source, outputs=outputs, metadata={"slideshow": {"slide_type": kind}})


def deck():
    """Each slide as its text, with » wherever it waits for a key."""
    page = parse(slides.build().pages["05-regression.html"])
    for step in page.select("[data-step]"):
        step.insert_before(" » ")
    return [" ".join(slide.get_text().split()) for slide in page.select("#source > section")]


def test_slide_types_divide_the_deck(write):
    write(
        "notebooks/05-regression",
        prose("## A", "slide"),
        prose("b"),
        prose("c", "fragment"),
        code("import hidden", "skip"),
        prose("d", "subslide"),
        prose("## E"),
    )
    assert deck() == ["A b » c", "d", "E"]


def test_a_skipped_cell_is_left_out_but_still_names_its_section(write):
    write(
        "notebooks/05-regression",
        prose("## Exercises\n\nIf stuck, run `ex.NAME.hint()`.", "skip"),
        prose("Find the MAE.", "subslide"),
    )
    assert deck() == ["Find the MAE."]
    assert 'data-heading="Exercises"' in slides.build().pages["05-regression.html"]


def test_an_answer_waits_even_where_the_notebook_does_not_say_so(write):
    write(
        "notebooks/05-regression",
        prose("**Predict.** Which?"),
        prose("This one."),
        code("mb.mae(a, p)", shows="$x$ $=1$"),
    )
    assert deck() == ["Predict. Which? » This one. » x =1"]


def test_of_the_code_only_data_and_definitions_are_shown(write):
    write(
        "notebooks/05-regression",
        code("k = 5"),
        code("r = mb.Ranking([1, 0])\nscore = f(r, 2)\nprint(score)", prints="0.5"),
    )
    assert deck() == ["k = 5 r = mb.Ranking([1, 0]) 0.5"]


def test_an_exercise_is_followed_by_its_answer_and_the_reason(write):
    tasks = [code(f"ex.{name}", "subslide", shows=f"{name}?") for name in ("sum", "pick", "write")]
    write("notebooks/05-regression", *tasks, code("ex.write.check(...)", "skip"))
    write(
        "solutions/05-regression",
        tasks[0],
        prose("Add them."),
        code("ex.sum.check(1 + 2)", shows="**✓ Right.** It is 3.\n\n**Working**\n\n$s$ $=3$"),
        tasks[1],
        code('ex.pick.check("B")', shows="**✓ Right.** The answer is B.\n\nIt fits."),
        tasks[2],
        code("def f():\n    return 1\n\n\nex.write.check(f)", shows="**✓ Right.**"),
    )
    assert deck() == [
        "sum? » s =3 » Add them.",
        "pick? » Answer: B. It fits.",
        "write? » def f(): return 1",
    ]


def test_a_slide_knows_its_exercise_so_that_a_long_answer_can_name_it_again(write):
    for folder in ("notebooks", "solutions"):
        write(f"{folder}/05-regression", code("ex.sum", "slide", shows="**A sum** · Add **two**."))
    assert 'data-exercise="A sum"' in slides.build().pages["05-regression.html"]


def test_the_answers_to_the_lab_follow_the_lab_and_not_the_last_exercise(write):
    task = code("ex.sum", "subslide", shows="**A sum**")
    lab, exercises = prose("## Lab: move it"), prose("## Exercises", "skip")
    write("notebooks/05-regression", lab, prose("Try.", "subslide"), exercises, task)
    answers = prose("## Answers"), prose("It moves.")
    write("solutions/05-regression", task, prose("Add."), *answers)
    assert deck() == ["Lab: move it", "Try.", "Answers It moves.", "A sum » Add."]
    assert slides.build().pages["05-regression.html"].count('data-exercise="A sum"') == 1
