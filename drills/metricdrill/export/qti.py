"""QTI 1.2 as Canvas reads it: one quiz, which picks one variant from each skill's group."""

import hashlib
import io
import zipfile
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from metricbook.chapters import TOPICS

from ..questions.printing import markup
from ..questions.question import SingleQuestion
from . import content, ranges
from .xmltree import document, node

TYPES = {
    "choice": "multiple_choice_question",
    "multi": "multiple_answers_question",
    "number": "numerical_question",
    "written": "essay_question",
}
SETTINGS_TYPE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
RESPONSE = "response1"
FILES = "%24IMS-CC-FILEBASE%24/"  # Canvas puts the address of the course's files in its place


def write(questions: Sequence[SingleQuestion], layout: content.Layout = content.BY_SKILL) -> bytes:
    groups = {layout.name(variants[0]): variants for variants in layout.groups(questions)}
    points = sum(variants[0].points for variants in groups.values())
    # Canvas knows a quiz by its identifier, so other questions must make another.
    quiz = _identifier(*(question.id for question in questions))
    topics = list(dict.fromkeys(variants[0].topic for variants in groups.values()))
    title = "Evaluation metrics" + (f": {', '.join(topics)}" if len(topics) < len(TOPICS) else "")
    title = layout.title or title
    items, settings = f"{quiz}/{quiz}.xml", f"{quiz}/assessment_meta.xml"
    pictures = {f"images/{name}": data for name, data in content.pictures(questions).items()}
    shuffle = not any(q.keeps_order for q in questions)  # Canvas has one setting for a whole quiz
    files = {
        "imsmanifest.xml": _manifest(quiz, items, settings, list(pictures)),
        items: _assessment(quiz, title, groups),
        settings: _settings(quiz, title, points, shuffle),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in ({n: document(root) for n, root in files.items()} | pictures).items():
            entry = zipfile.ZipInfo(name)  # dated 1980, so that a seed fixes every byte
            entry.create_system, entry.external_attr = 3, 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _identifier(*parts: str) -> str:
    return "g" + hashlib.sha256(" ".join(parts).encode()).hexdigest()[:32]


def _manifest(quiz: str, items: str, settings: str, pictures: Sequence[str]) -> Element:
    dependency = _identifier(quiz, "settings")
    needs = node("file", href=items), node("dependency", identifierref=dependency)
    resources = [
        node("resource", *needs, identifier=quiz, type="imsqti_xmlv1p2"),
        _resource(dependency, SETTINGS_TYPE, settings),
        *(_resource(_identifier(name), "webcontent", name) for name in pictures),
    ]
    return node(
        "manifest",
        node("metadata", node("schema", "IMS Content"), node("schemaversion", "1.1.3")),
        node("organizations"),
        node("resources", *resources),
        identifier=_identifier(quiz, "manifest"),
        xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
    )


def _resource(ident: str, kind: str, file: str) -> Element:
    return node("resource", node("file", href=file), identifier=ident, type=kind, href=file)


def _settings(quiz: str, title: str, points: float, shuffle: bool) -> Element:
    settings = {
        "title": title,
        "description": "",
        "shuffle_answers": str(shuffle).lower(),
        "scoring_policy": "keep_highest",
        "quiz_type": "assignment",
        "points_possible": f"{round(points, 2):.10g}",
        "show_correct_answers": "true",
        "allowed_attempts": "1",
        "available": "false",
    }
    fields = (node(name, value) for name, value in settings.items())
    return node("quiz", *fields, identifier=quiz, xmlns="http://canvas.instructure.com/xsd/cccv1p0")


def _assessment(quiz: str, title: str, groups: dict[str, list[SingleQuestion]]) -> Element:
    section = node(
        "section", *(_group(quiz, *group) for group in groups.items()), ident="root_section"
    )
    assessment = node("assessment", _metadata(cc_maxattempts="1"), section, ident=quiz, title=title)
    return node("questestinterop", assessment, xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")


def _group(quiz: str, name: str, variants: list[SingleQuestion]) -> Element:
    worth = node("selection_extension", node("points_per_item", f"{variants[0].points:g}"))
    pick_one = node("selection_ordering", node("selection", node("selection_number", "1"), worth))
    items = (_item(_identifier(quiz, question.id), question) for question in variants)
    return node("section", pick_one, *items, ident=_identifier(quiz, name), title=name)


def _item(ident: str, question: SingleQuestion) -> Element:
    # Canvas tells a kind of feedback by words in its identifier, so an option's has only digits.
    first = int(ident[1:7], 16) * 10 + 1
    options = {str(number): option for number, option in enumerate(question.options, first)}
    feedback = {"general_fb": content.solution(question)}
    feedback |= {f"{n}_fb": content.feedback(question, option) for n, option in options.items()}
    feedback = {name: html for name, html in feedback.items() if html}
    metadata = _metadata(
        question_type=TYPES[question.kind],
        points_possible=f"{question.points:g}",
        original_answer_ids=",".join(options) or str(first),
        assessment_question_identifierref=_identifier(ident, "bank"),
    )
    score = node("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    full_marks = node("setvar", "100", action="Set", varname="SCORE")
    rules = [_rule(node("other"), _show("general_fb"))]
    rules += [_rule(_is(n), _show(f"{n}_fb")) for n in options if f"{n}_fb" in feedback]
    if question.kind != "written":
        rules.append(_rule(_right(question, list(options)), full_marks, go_on="No"))
    stem = _material(content.stem(question, f"{FILES}images/"))
    return node(
        "item",
        node("itemmetadata", metadata),
        node("presentation", stem, _response(question, list(options))),
        node("resprocessing", node("outcomes", score), *rules),
        *(
            node("itemfeedback", node("flow_mat", _material(html)), ident=name)
            for name, html in feedback.items()
        ),
        ident=ident,
        title=question.id,
    )


def _response(question: SingleQuestion, numbers: list[str]) -> Element:
    if question.kind == "written":
        box = node("render_fib", node("response_label", ident="answer1", rshuffle="No"))
        return node("response_str", box, ident=RESPONSE, rcardinality="Single")
    if not question.options:
        box = node("render_fib", node("response_label", ident="answer1"), fibtype="Decimal")
        return node("response_str", box, ident=RESPONSE, rcardinality="Single")
    labels = (
        node("response_label", _material(markup.paragraph(option.text)), ident=number)
        for number, option in zip(numbers, question.options, strict=True)
    )
    ticks = "Multiple" if question.kind == "multi" else "Single"
    return node("response_lid", node("render_choice", *labels), ident=RESPONSE, rcardinality=ticks)


def _right(question: SingleQuestion, numbers: list[str]) -> Element:
    """The test for full marks. Canvas gives those to every number listed, so list only the key."""
    if not question.options:
        centre, margin, *_ = ranges.key(question)
        low = node("vargte", f"{centre - margin:f}", respident=RESPONSE)
        high = node("varlte", f"{centre + margin:f}", respident=RESPONSE)
        return node("or", _is(f"{centre:f}"), node("and", low, high))
    right = {n: option.correct for n, option in zip(numbers, question.options, strict=True)}
    if question.kind == "choice":
        return next(_is(number) for number in numbers if right[number])
    return node("and", *(_is(n) if right[n] else node("not", _is(n)) for n in numbers))


def _rule(test: Element, action: Element, go_on: str = "Yes") -> Element:
    return node("respcondition", node("conditionvar", test), action, **{"continue": go_on})


def _is(answer: str) -> Element:
    return node("varequal", answer, respident=RESPONSE)


def _show(feedback: str) -> Element:
    return node("displayfeedback", feedbacktype="Response", linkrefid=feedback)


def _material(html: str) -> Element:
    return node("material", node("mattext", html, texttype="text/html"))


def _metadata(**fields: str) -> Element:
    entries = (
        node("qtimetadatafield", node("fieldlabel", label), node("fieldentry", entry))
        for label, entry in fields.items()
    )
    return node("qtimetadata", *entries)
