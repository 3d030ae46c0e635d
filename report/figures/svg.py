"""matplotlib's SVG with the same look in fewer nodes, since WeasyPrint's time goes by the node."""

from collections.abc import Iterator
from xml.etree import ElementTree as ET

SVG = "{http://www.w3.org/2000/svg}"
ET.register_namespace("", SVG[1:-1])
ET.register_namespace("xlink", "http://www.w3.org/1999/xlink")


def compact(drawing: str) -> ET.Element:
    root = ET.fromstring(drawing)
    for node in root.iter():
        declarations = (part.split(":", 1) for part in node.attrib.pop("style", "").split(";") if part)
        node.attrib |= {name.strip(): value.strip() for name, value in declarations}
        if node.get("transform", "").startswith("rotate(-0 "):
            del node.attrib["transform"]
        node.tail = None
    # The style sheet says only this, and as a sheet it would overrule the attributes.
    root.attrib |= {"stroke-linejoin": "round", "stroke-linecap": "butt"}
    definitions = ET.Element(f"{SVG}defs")
    definitions.extend(node for defs in root.iter(f"{SVG}defs") for node in defs if node.tag != f"{SVG}style")
    root[:] = [definitions, *_joined(_flat(root))]
    return root


def _flat(parent: ET.Element) -> Iterator[ET.Element]:
    """The children, out of the groups that do nothing but name them."""
    for node in parent:
        if node.tag == f"{SVG}g":
            node[:] = _flat(node)
            yield from node if set(node.attrib) <= {"id"} else [node]
        elif node.tag != f"{SVG}defs":
            yield node


def _joined(nodes: Iterator[ET.Element]) -> Iterator[ET.Element]:
    """Lines of one look, such as a grid's, as one path. Only text may stand between them."""
    line = None
    for node in nodes:
        if line is not None and node.attrib | {"d": ""} == line.attrib | {"d": ""}:
            line.attrib["d"] += node.attrib["d"]
            continue
        if node.tag != f"{SVG}text":
            line = node if node.tag == f"{SVG}path" and node.get("fill") == "none" else None
        yield node


def with_style(root: ET.Element, css: str) -> str:
    ET.SubElement(root, f"{SVG}style").text = css
    return ET.tostring(root, "unicode")
