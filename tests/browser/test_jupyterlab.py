"""A learner's first two days, in the JupyterLab that `metricbook open` starts."""

import re

import pytest
from playwright.sync_api import expect
from tests.browser.jupyterlab import command, wait_for_kernel

pytestmark = pytest.mark.slow

CHAPTER = "notebooks/02-confusion-matrix.ipynb"
SOLUTIONS = "solutions/02-confusion-matrix.ipynb"
ERRORS = "[data-mime-type='application/vnd.jupyter.stderr']"
DEAD = re.compile("Error displaying widget|Loading widget")


def looks_unrun(page):
    expect(page.locator(".jp-OutputArea").get_by_text("A still picture.").first).to_be_visible()
    expect(page.get_by_text(DEAD)).to_have_count(0)
    assert not re.search(r"\d", "".join(page.locator(".jp-InputPrompt").all_inner_texts()))


def run_all_and_move_a_slider(page):
    command(page, "notebook:run-all-cells")
    expect(page.get_by_role("button", name="Check", exact=True).last).to_be_visible()
    expect(page.locator(ERRORS)).to_have_count(0)
    expect(page.get_by_text(DEAD)).to_have_count(0)
    picture = page.locator(".widget-html img").first
    caption, pixels = picture.get_attribute("alt"), picture.get_attribute("src")
    page.get_by_role("slider").first.press("ArrowRight")
    expect(picture).not_to_have_attribute("alt", caption)
    assert picture.get_attribute("src") != pixels


def test_run_all_save_restart_the_server_and_carry_on(lab):
    with lab.page(CHAPTER) as page:
        looks_unrun(page)
        run_all_and_move_a_slider(page)
        command(page, "docmanager:save")
    lab.stop()
    # The file is as any JupyterLab saves it, so this also holds for what learners saved before.
    assert "widget-view" in (lab.folder / CHAPTER).read_text(encoding="utf-8")
    lab.start()
    with lab.page(CHAPTER) as page:
        looks_unrun(page)
        still = page.locator(".jp-OutputArea").filter(has_text="A still picture.").first
        assert still.locator("img").evaluate("img => img.naturalWidth") > 0

        exercise = page.locator(".jp-CodeCell").filter(has_text=re.compile(r"ex\.\w+\.check")).first
        exercise.locator(".cm-content").click()
        page.keyboard.press("Control+Enter")
        expect(exercise.locator(ERRORS)).to_have_text(
            re.compile(r"^Python does not know `ex` yet\. Choose Run ▸ Run All Cells[^\n]*\s*$")
        )
        run_all_and_move_a_slider(page)


def test_solutions_have_their_own_tab_name_and_close_without_a_question(lab):
    with lab.page(SOLUTIONS) as page:
        command(page, "docmanager:open", path=CHAPTER)
        wait_for_kernel(page, CHAPTER)
        tabs = page.locator("#jp-main-dock-panel .lm-TabBar-tab").filter(has_text="02-confusion")
        prefixes = tabs.locator(".lm-TabBar-tabLabel").evaluate_all(
            "labels => labels.map(label => getComputedStyle(label, '::before').content)"
        )
        assert prefixes == ['"Solutions: "', "none"]
        assert page.locator(".jp-mod-dirty").count() == 0
        tabs.first.locator(".lm-TabBar-tabCloseIcon").click()
        expect(tabs).to_have_count(1)


def test_bad_input_is_one_line_and_a_fault_in_a_function_keeps_its_traceback(lab):
    cells = ["import metricbook as mb\nmb.mae([1, 2], [1])", "def f():\n    return totl\n\nf()"]
    with lab.page(lab.write("errors.ipynb", *cells)) as page:
        for _ in cells:
            command(page, "notebook:run-cell-and-select-next")
        expect(page.locator(ERRORS)).to_have_text(
            [re.compile(r"^InputError: [^\n]+\s*$"), re.compile(r"Traceback[\s\S]*return totl")]
        )


def test_run_all_keeps_the_readers_place_and_no_pop_up_covers_it(lab):
    with lab.page(lab.write("long.ipynb", *(f"{n} + 1000" for n in range(60)))) as page:
        command(page, "runmenu:run-all")
        expect(page.locator(".jp-OutputArea-output").last).to_have_text("1059")
        expect(page.locator(".jp-CodeCell").first).to_be_in_viewport()
        expect(page.get_by_text("official Jupyter news")).to_have_count(0)
        command(page, "notebook:move-cursor-down")
        expect(page.locator(".jp-CodeCell.jp-mod-active")).to_contain_text("1001")


SLIDER_LAB = """from metricbook.plots.canvas import canvas
from metricbook.labs.lab import Lab, slider
x = slider("x", 7.0, -2000, 2000, 0.001)
Lab(canvas()[0], [x], lambda: f"x is {x.value:g}.")"""


def test_a_lab_reads_a_decimal_comma_and_says_when_it_has_stopped(lab):
    with lab.page(lab.write("comma.ipynb", SLIDER_LAB)) as page:
        command(page, "notebook:run-all-cells")
        box = page.locator(".widget-readout")
        read = {"0,4": 0.4, "0,125": 0.125, "−1,5": -1.5, "1,000": -1.5, "40%": -1.5, "0.6": 0.6}
        for typed, value in read.items():
            box.fill(typed)
            box.press("Enter")
            expect(box).to_have_text(f"{value:.3f}".replace("-", "−"))
            expect(page.locator(".lab p")).to_have_text(f"x is {value}.")
        page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        expect(page.locator(".lab > *").first).to_have_css("pointer-events", "none")
        notice = page.locator(".lab").evaluate("lab => getComputedStyle(lab, '::before').content")
        assert "This lab has stopped" in notice
