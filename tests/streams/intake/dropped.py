"""What people and their systems leave in a folder, beside news."""

import io
import zipfile


def zipped(*names):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, "<a/>")
    return data.getvalue()


FOREIGN = {
    "a.txt": (b"Status\nThe ferry is late.", "plain text"),
    "b.txt": (b"[Harbour desk]\nThe ferry is late.\nSo is the tram.\n", "plain text"),
    "c.txt": ("The ferry is late.".encode("utf-16"), "plain text"),
    "a.md": (b"# The ferry is late\n", "plain text"),
    "a.docx": (zipped("[Content_Types].xml", "word/document.xml"), "a word processor's document"),
    "a.xlsx": (zipped("[Content_Types].xml", "xl/workbook.xml"), "a spreadsheet"),
    "a.pdf": (b"%PDF-1.7\n1 0 obj\n<< /Type /Catalog >>\nendobj\n%%EOF\n", "a PDF"),
    "a.rtf": (b"{\\rtf1\\ansi\nThe ferry is late.\\par\n}", "an RTF document"),
    "a.gif": (b"GIF89a\x01\0\x01\0", "save the picture as JPEG"),
}
LITTER = [".DS_Store", "._a.jpg", "Thumbs.db", "desktop.ini", "~$a.docx", "a.xmp", "a.pdf.part"]
