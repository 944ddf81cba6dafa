"""Writing one book in many formats."""

import zipfile

import docx


def write_epub(path, documents, contents=(), nav=False, encoding="utf-8", extra=None, spine=""):
    """`contents` are (title, link, sub-entries)."""
    items = "".join(f'<item id="i{n}" href="text/a%20{n}.html"/>' for n in range(len(documents)))
    spine += "".join(f'<itemref idref="i{n}"/>' for n in range(len(documents)))
    items += '<item id="c" href="cover.xhtml"/><item id="ncx" href="toc.ncx"/>'
    items += '<item id="nav" href="nav.xhtml" properties="nav"/>' * nav

    def listed(entries):
        if nav:
            rows = (
                f'<li><a href="text/a%20{to}">{t}</a>{listed(sub)}</li>' for t, to, sub in entries
            )
            return f"<ol>{''.join(rows)}</ol>"
        point = "<navPoint><navLabel><text>{}</text></navLabel>"
        point += '<content src="text/a%20{}"/>{}</navPoint>'
        return "".join(point.format(title, to, listed(sub)) for title, to, sub in entries)

    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("META-INF/container.xml", '<c><rootfile full-path="b/p.opf"/></c>')
        archive.writestr("b/p.opf", f"<package><title>Ferry</title>{items}{spine}</package>")
        if contents:
            name = "b/nav.xhtml" if nav else "b/toc.ncx"
            archive.writestr(name, f'<html><nav type="toc">{listed(contents)}</nav></html>')
        for n, document in enumerate(documents):
            top = f'<?xml version="1.0" encoding="{encoding}"?><html><head><title/></head>'
            archive.writestr(f"b/text/a {n}.html", f"{top}{document}</html>".encode(encoding))
        for name, data in (extra or {}).items():
            archive.writestr(name, data)
    return path


def write_word(path, chapters, styled=True):
    document = docx.Document()
    for heading, paragraphs in chapters:
        document.add_heading(heading) if styled else document.add_paragraph(heading)
        for text in paragraphs:
            paragraph = document.add_paragraph(text[:7])  # Word cuts a line anywhere
            paragraph.add_run(text[7:]).italic = len(text) % 5 == 0
    document.save(path)
    return path
