"""Each LMS format read back by its own rules into one shape, with none of the exporter's code."""

import io
import json
import shutil
import subprocess
import zipfile
from dataclasses import dataclass, field
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from tests.commands import ROOT

GIFT_PARSER = ROOT / ".ci/node_modules/gift-pegjs"
QTI = "{http://www.imsglobal.org/xsd/ims_qtiasiv1p2}"


@dataclass
class Item:
    """`options` are (HTML, percent, feedback), and `numbers` (low, high, percent, feedback)."""

    name: str
    group: str
    stem: str
    solution: str
    several: bool = False
    options: list = field(default_factory=list)
    numbers: list = field(default_factory=list)

    def ticked(self, indexes):
        """The percentage for these ticks, which no LMS lets fall below 0."""
        return max(0, sum(self.options[i][1] for i in indexes))

    def typed(self, number):
        """The percentage and feedback of the first range that holds `number`."""
        fits = (n[2:] for n in self.numbers if n[0] is None or n[0] <= Fraction(number) <= n[1])
        return next(fits, (0, ""))


def words(html):
    return BeautifulSoup(html, "html.parser").get_text()


def around(centre, margin):
    centre, margin = Fraction(str(centre)), Fraction(str(margin))
    return centre - margin, centre + margin


def moodle(data):
    quiz, items = ElementTree.fromstring(data), []
    assert quiz.tag == "quiz"
    for question in quiz.findall("question"):
        if question.get("type") == "category":
            category = question.findtext("category/text")
            continue
        assert question.get("type") in ("multichoice", "numerical")
        for tag in ("questiontext", "generalfeedback", "feedback", "hint"):
            assert {part.get("format") for part in question.iter(tag)} == {"html"}
        texts = (
            question.findtext(f"{t}/text") for t in ("name", "questiontext", "generalfeedback")
        )
        item = Item(next(texts), category, *texts, question.findtext("single") == "false")
        for answer in question.findall("answer"):
            text, marks = answer.findtext("text"), Fraction(answer.get("fraction"))
            feedback = answer.findtext("feedback/text")
            if question.get("type") == "multichoice":
                item.options.append((text, marks, feedback))
            else:
                ends = (None, None) if text == "*" else around(text, answer.findtext("tolerance"))
                item.numbers.append((*ends, marks, feedback))
        items.append(item)
    return items


def gift(data):
    if not shutil.which("node") or not GIFT_PARSER.is_dir():
        pytest.skip("needs node and gift-pegjs; .ci/run has the npm command")
    script = """const text = require("fs").readFileSync(0, "utf8");
        console.log(JSON.stringify(require(process.argv[1]).parse(text)));"""
    parsed = subprocess.run(["node", "-e", script, GIFT_PARSER], input=data, capture_output=True)
    assert parsed.returncode == 0, parsed.stderr.decode()[-2000:]

    def html(text):
        assert text["format"] == "html"
        return text["text"]

    items = []
    for question in json.loads(parsed.stdout):
        if question["type"] == "Category":
            category = question["title"]
            continue
        assert question["type"] in ("MC", "Numerical") and not question["hasEmbeddedAnswers"]
        assert question["id"] == question["title"]
        texts = html(question["stem"]), html(question["globalFeedback"])
        several = not any(choice["isCorrect"] for choice in question["choices"])
        item = Item(question["title"], category, *texts, several)
        for choice in question["choices"]:
            text, feedback = choice["text"], html(choice["feedback"])
            marks = 100 * choice["isCorrect"] if choice["weight"] is None else choice["weight"]
            if question["type"] == "MC":
                item.options.append((html(text), marks, feedback))
            else:
                ends = around(text["number"], text["range"]) if "range" in text else (None, None)
                item.numbers.append((*ends, marks, feedback))
        items.append(item)
    return items


def package(data):
    """A QTI zip's manifest, assessment and settings, found as an importer finds them."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = {name: ElementTree.fromstring(archive.read(name)) for name in archive.namelist()}
    manifest = files.pop("imsmanifest.xml")
    resource = manifest.find("{*}resources/{*}resource[@type='imsqti_xmlv1p2']")
    needs = resource.find("{*}dependency").get("identifierref")
    settings = manifest.find(f"{{*}}resources/{{*}}resource[@identifier='{needs}']").get("href")
    found = manifest, files.pop(resource.find("{*}file").get("href")), files.pop(settings)
    assert not files
    return found


def qti(data):
    root = package(data)[1]
    assert root.tag == f"{QTI}questestinterop"
    for element in root.iter():
        element.tag = element.tag.removeprefix(QTI)
    groups = root.findall("assessment/section/section")
    return [_qti_item(item, g.get("title")) for g in groups for item in g.findall("item")]


def _qti_item(element, group):
    assert {text.get("texttype") for text in element.iter("mattext")} == {"text/html"}
    fields = {f[0].text: f[1].text for f in element.iter("qtimetadatafield")}
    feedback = {f.get("ident"): f.findtext(".//mattext") for f in element.findall("itemfeedback")}
    rules = element.findall("resprocessing/respcondition")
    shown = {
        rule.findtext("conditionvar/varequal"): feedback[display.get("linkrefid")]
        for rule in rules
        for display in rule.findall("displayfeedback")
    }
    stem = element.findtext("presentation/material/mattext")
    several = fields["question_type"] == "multiple_answers_question"
    item = Item(element.get("title"), group, stem, shown[None], several)
    # Canvas gives full marks for every number that a rule lists, whatever the rule awards.
    for both in element.findall("resprocessing/respcondition/conditionvar/or/and"):
        assert fields["question_type"] == "numerical_question"
        ends = Fraction(both.findtext("vargte")), Fraction(both.findtext("varlte"))
        item.numbers.append((*ends, 100, ""))
    (test,) = (rule.find("conditionvar") for rule in rules if rule.findtext("setvar") == "100")
    right = [one.text for one in test.findall("and/varequal" if several else "varequal")]
    for label in element.findall("presentation/response_lid/render_choice/response_label"):
        ident = label.get("ident")
        # Canvas takes as much for a wrong tick as it gives for a right one.
        marks = Fraction(100 if ident in right else -100 * several, len(right))
        item.options.append((label.findtext("material/mattext"), marks, shown[ident]))
    return item
