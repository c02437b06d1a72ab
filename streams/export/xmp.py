"""A caption and keywords set in an XMP packet. Every other field stays as it is."""

import re

from lxml import etree

_NAMES = {
    "x": "adobe:ns:meta/",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "dc": "http://purl.org/dc/elements/1.1/",
}
_RDF, _DC = (f"{{{_NAMES[prefix]}}}" for prefix in ("rdf", "dc"))
_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_EMPTY = f'<x:xmpmeta xmlns:x="{_NAMES["x"]}"><rdf:RDF xmlns:rdf="{_NAMES["rdf"]}"/></x:xmpmeta>'
_OPENING = '<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>'
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class MetadataError(Exception):
    """The photo's own metadata cannot be changed safely."""


def with_words(packet: bytes | None, caption: str | None, keywords: list[str]) -> bytes:
    """The caption replaces the default description. The keywords join those that are there."""
    try:
        parser = etree.XMLParser(resolve_entities="internal", no_network=True)
        root = etree.fromstring((packet or _EMPTY.encode()).strip(b"\0 \r\n"), parser)
        rdf = next(root.iter(f"{_RDF}RDF"))
    except (etree.XMLSyntaxError, StopIteration) as error:
        raise MetadataError("its XMP is damaged") from error
    if caption:
        forms = _container(rdf, "description", "Alt")
        forms[:] = [form for form in forms if form.get(_LANG, "x-default") != "x-default"]
        default = etree.Element(f"{_RDF}li", {_LANG: "x-default"})
        default.text = _NOT_XML.sub("", caption)
        forms.insert(0, default)
    bag = _container(rdf, "subject", "Bag")
    known = {(item.text or "").casefold() for item in bag}
    for word in keywords:
        if word.casefold() not in known:
            etree.SubElement(bag, f"{_RDF}li").text = _NOT_XML.sub("", word)
    return f'{_OPENING}{etree.tostring(root, encoding="unicode")}<?xpacket end="w"?>'.encode()


def _container(rdf: etree._Element, name: str, kind: str) -> etree._Element:
    descriptions = rdf.findall(f"{_RDF}Description")
    field = rdf.find(f"{_RDF}Description/{_DC}{name}")
    if field is None:
        about = descriptions[0].get(f"{_RDF}about", "") if descriptions else ""
        holder = etree.SubElement(
            rdf, f"{_RDF}Description", {f"{_RDF}about": about}, {"dc": _NAMES["dc"]}
        )
        field = etree.SubElement(holder, _DC + name)
    if not len(field):  # some programs write plain text, or an attribute, where a list belongs
        plain = [field.text, *(one.attrib.pop(_DC + name, None) for one in descriptions)]
        field.text, container = None, etree.SubElement(field, _RDF + kind)
        for text in filter(str.strip, filter(None, plain)):
            etree.SubElement(container, f"{_RDF}li").text = text
    return field[0]
