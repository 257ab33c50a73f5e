"""LaTeX as MathML, which a browser typesets by itself once it has a maths font."""

import html
from functools import cache
from importlib.resources import files
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element

# STIX Two Math. Its licence, the SIL Open Font License, is stated inside the file.
FONT = files("ziamath.fonts") / "STIXTwoMath-Regular.ttf"


@cache
def mathml(latex: str, display: str = "inline") -> str:
    math = convert_to_element(latex, display=display)
    del math.attrib["xmlns"]
    for element in math.iter():
        # The converter leaves character references in the text, which would be escaped twice.
        element.text = element.text and html.unescape(element.text)
        # It also lets a bare bracket grow to the tallest thing on its line, as LaTeX does not.
        if element.tag == "mo" and element.text in ("(", ")") and "fence" not in element.attrib:
            element.set("stretchy", "false")
    return tostring(math, encoding="unicode", short_empty_elements=False)
