"""A caption, keywords and alt text set in an XMP packet. Every other field stays as it is."""

import re

from lxml import etree

from wirelens.streams.export.words import PhotoWords, without_wrong

_NAMES = {
    "x": "adobe:ns:meta/",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "dc": "http://purl.org/dc/elements/1.1/",
    "Iptc4xmpCore": "http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/",
    "Iptc4xmpExt": "http://iptc.org/std/Iptc4xmpExt/2008-02-29/",
    "xmpRights": "http://ns.adobe.com/xap/1.0/rights/",
    "tiff": "http://ns.adobe.com/tiff/1.0/",
}
_RDF = f"{{{_NAMES['rdf']}}}"
_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_EMPTY = f'<x:xmpmeta xmlns:x="{_NAMES["x"]}"><rdf:RDF xmlns:rdf="{_NAMES["rdf"]}"/></x:xmpmeta>'
_OPENING = '<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>'
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class MetadataError(Exception):
    """The photo's own metadata cannot be changed safely."""


def with_words(packet: bytes | None, words: PhotoWords) -> bytes:
    """The caption replaces the description, keywords join those there, and rights fill gaps."""
    try:
        parser = etree.XMLParser(resolve_entities="internal", no_network=True)
        root = etree.fromstring((packet or _EMPTY.encode()).strip(b"\0 \r\n"), parser)
        rdf = next(root.iter(f"{_RDF}RDF"))
    except (etree.XMLSyntaxError, StopIteration) as error:
        raise MetadataError("its XMP is damaged") from error
    if words.caption:
        _set_caption(_container(rdf, "dc", "description", "Alt"), words.caption)
        if _has(rdf, "tiff", "ImageDescription"):
            _set_caption(_container(rdf, "tiff", "ImageDescription", "Alt"), words.caption)
    if words.usage_terms and not _has(rdf, "xmpRights", "UsageTerms"):
        _set_default(_container(rdf, "xmpRights", "UsageTerms", "Alt"), words.usage_terms)
    if words.digital_source_type and not _has(rdf, "Iptc4xmpExt", "DigitalSourceType"):
        kind = _NOT_XML.sub("", words.digital_source_type)
        _field(rdf, "Iptc4xmpExt", "DigitalSourceType").text = kind
    if words.alt_text() or words.edited_alt_text is not None:
        forms = _container(rdf, "Iptc4xmpCore", "AltTextAccessibility", "Alt")
        embedded = next((form.text for form in forms if _is_default(form)), None)
        _set_default(forms, words.alt_text(embedded) or "")
    bag = _container(rdf, "dc", "subject", "Bag")
    bag[:] = [item for item in bag if without_wrong([item.text or ""], words.wrong_keywords)]
    known = {(item.text or "").casefold() for item in bag}
    for word in words.keywords:
        if word.casefold() not in known:
            etree.SubElement(bag, f"{_RDF}li").text = _NOT_XML.sub("", word)
    return f'{_OPENING}{etree.tostring(root, encoding="unicode")}<?xpacket end="w"?>'.encode()


def _is_default(form: etree._Element) -> bool:
    return form.get(_LANG, "x-default") == "x-default"


def _set_caption(forms: etree._Element, text: str) -> None:
    """Programs repeat the default under its language. A translation is another person's work."""
    old = [form.text for form in forms if _is_default(form)]
    for form in forms:
        if form.text in old or form.get(_LANG, "").lower().partition("-")[0] == "en":
            form.text = _NOT_XML.sub("", text)
    _set_default(forms, text)


def _set_default(forms: etree._Element, text: str) -> None:
    default = etree.Element(f"{_RDF}li", {_LANG: "x-default"})
    default.text = _NOT_XML.sub("", text)
    forms[:] = [default, *(form for form in forms if not _is_default(form))]


def _has(rdf: etree._Element, prefix: str, name: str) -> bool:
    path = f"rdf:Description/{prefix}:{name}"
    filled = f"{path}[normalize-space() or @rdf:resource] | rdf:Description/@{prefix}:{name}"
    return bool(rdf.xpath(filled, namespaces=_NAMES))


def _field(rdf: etree._Element, prefix: str, name: str) -> etree._Element:
    tag = f"{{{_NAMES[prefix]}}}{name}"
    field = rdf.find(f"{_RDF}Description/{tag}")
    if field is None:
        about = next((one.get(f"{_RDF}about", "") for one in rdf.findall(f"{_RDF}Description")), "")
        holder = etree.SubElement(
            rdf, f"{_RDF}Description", {f"{_RDF}about": about}, {prefix: _NAMES[prefix]}
        )
        field = etree.SubElement(holder, tag)
    return field


def _container(rdf: etree._Element, prefix: str, name: str, kind: str) -> etree._Element:
    field, descriptions = _field(rdf, prefix, name), rdf.findall(f"{_RDF}Description")
    if not len(field):  # some programs write plain text, or an attribute, where a list belongs
        plain = [field.text, *(one.attrib.pop(str(field.tag), None) for one in descriptions)]
        field.text, container = None, etree.SubElement(field, _RDF + kind)
        for text in filter(str.strip, filter(None, plain)):
            etree.SubElement(container, f"{_RDF}li").text = text
    return field[0]
