"""Building XML by nesting calls. ElementTree does the escaping."""

from xml.etree import ElementTree
from xml.etree.ElementTree import Element


def node(tag: str, /, *content: Element | str, **attributes: str) -> Element:
    """An element that holds either text or other elements."""
    element = Element(tag, attributes)
    for item in content:
        if isinstance(item, str):
            element.text = item
        else:
            element.append(item)
    return element


def document(root: Element) -> bytes:
    ElementTree.indent(root, " ")
    body = ElementTree.tostring(root, encoding="unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'.encode()
