"""Users' text, kept as text in each output format."""

import re

from posbench.core.terminal import printable

# GitHub finds mentions, issue numbers and emoji after it has undone backslashes, but not in code.
_GITHUB_REFERENCE = r"(?:@[\w/-]+|#\d+|:[a-z0-9_+-]+:)+"
_MARKDOWN_INLINE = r"[\\*_\[\]<>|~&$#]|:(?=//)|(?<=www)\."
_MARKDOWN_LINE_START = r"^[-+=]|(?<=\d)[.)](?= |$)"
_MARKDOWN = re.compile(
    rf"(?P<code>{_GITHUB_REFERENCE})|`|{_MARKDOWN_INLINE}|{_MARKDOWN_LINE_START}"
)

_LATEX = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    # After a row's `\\`, LaTeX would read these as its arguments.
    **{character: f"{{{character}}}" for character in "[]*"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar\allowbreak{}",
    "`": r"\textasciigrave{}",
    "'": r"\textquotesingle{}",
    '"': r"\textquotedbl{}",
    "−": "$-$",
    "↑": r"$\uparrow$",
    "↓": r"$\downarrow$",
    "→": r"$\rightarrow$",
    "±": r"$\pm$",
    "†": r"$\dagger$",
    "‡": r"$\ddagger$",
}
_LATEX_TABLE = str.maketrans(_LATEX)
_LATEX_LIGATURE = re.compile(r"([-,])(?=\1)")
_BEYOND_PDFLATEX = re.compile("[^ -~\xa1-\xffĀ-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-ž–—‘’“”…€]")


def one_line(text: str) -> str:
    """The text with line breaks as spaces, and control characters spelt out."""
    return " ".join(printable(text).split())


def markdown(text: str) -> str:
    """One line of GitHub's Markdown, fit for a table cell, a heading or a paragraph."""

    def escaped(match: re.Match[str]) -> str:
        if match["code"]:
            return f"`{match[0]}`"
        return "&#96;" if match[0] == "`" else f"\\{match[0]}"

    return _MARKDOWN.sub(escaped, one_line(text))


def latex(text: str) -> str:
    """One line for pdfLaTeX with T1 fonts. A character that they lack becomes its code point."""
    line = one_line(text).translate(_LATEX_TABLE)
    line = _LATEX_LIGATURE.sub(r"\1{}", line)
    return _BEYOND_PDFLATEX.sub(lambda match: f"{{[}}U+{ord(match[0]):04X}{{]}}", line)


def csv_cell(text: str) -> str:
    """A text cell, behind an apostrophe if a spreadsheet would run it as a formula."""
    line = one_line(text)
    return f"'{line}" if line.startswith(("=", "+", "-", "@")) else line
