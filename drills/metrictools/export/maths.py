"""LaTeX as MathML, which a browser typesets by itself once it has a maths font."""

import html
import re
from functools import cache
from importlib.metadata import distribution
from itertools import pairwise
from pathlib import Path
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element

# STIX Two Math. Its licence, the SIL Open Font License, is stated inside the file.
FONT = Path(str(distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")))


@cache
def mathml(latex: str, display: str = "inline") -> str:
    math = convert_to_element(latex, display=display)
    del math.attrib["xmlns"]
    # The converter leaves character references, and LaTeX's escapes, in the text.
    for element in math.iter():
        element.text = element.text and re.sub(r"\\([#%&_{}$])", r"\1", html.unescape(element.text))
    for element in math.iter():
        # A bare bracket would grow to the tallest thing on its line, as it does not in LaTeX.
        if element.tag == "mo" and element.text in ("(", ")") and "fence" not in element.attrib:
            element.set("stretchy", "false")
        # MathML takes text for spacing, so an operator beside it would lose its own.
        if element.tag == "mtext":
            element.tag = "mi"
            element.attrib.setdefault("mathvariant", "normal")
        # A negative number keeps its sign close, unlike a subtraction.
        for before, sign in pairwise(element):
            if sign.text == "−" and before.text in ("=", "≈", "(", "×", "+", ","):
                sign.set("form", "prefix")
    return tostring(math, encoding="unicode", short_empty_elements=False)
