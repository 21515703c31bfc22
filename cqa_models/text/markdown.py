"""Markdown as HTML, by CommonMark with GitHub's tables and struck-out text."""

import re

import pyromark

EXTENSIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_MATH
)
_FORMULA = re.compile(r'<span class="math math-(inline|display)">(.*?)</span>', re.S)
# CommonMark makes 234 of 2*3*4.
_PRODUCT = re.compile(r"(?<=\w)(?:<em>([^<]*)</em>|<strong>([^<]*)</strong>)(?=\w)", re.A)


def html_of(markdown: str) -> str:
    """The HTML, with formulas and products as they were written."""
    html = pyromark.html(markdown.encode(errors="ignore").decode(), options=EXTENSIONS)
    if "$" in markdown:
        html = _FORMULA.sub(lambda m: m[2].join(["$" if m[1] == "inline" else "$$"] * 2), html)
    if "*" in markdown:
        html = _PRODUCT.sub(lambda m: f"*{m[1]}*" if m[1] else f"**{m[2]}**", html)
    return html
