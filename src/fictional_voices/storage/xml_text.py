"""Text that an XML file can hold."""

import re

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def legal_in_xml(text: str) -> str:
    return _NOT_XML.sub(" ", text)
