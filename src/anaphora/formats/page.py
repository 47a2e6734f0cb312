"""The shell of self-contained HTML pages: light and dark, with no script and no request."""

from html import escape

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'"
_STYLE = """
:root { color-scheme: light dark; --text: #1c1e21; --page: #fff; --muted: #5c636b;
  --rule: #d9dde2; --panel: #f4f5f7; }
@media (prefers-color-scheme: dark) {
  :root { --text: #e4e6ea; --page: #16181c; --muted: #9aa2ac; --rule: #363b43; --panel: #20232a; }
}
body { max-width: 64rem; margin: 2rem auto; padding: 0 1rem; color: var(--text);
  background: var(--page); font: 16px/1.5 system-ui, sans-serif; }
h1, h2, h3 { line-height: 1.25; overflow-wrap: anywhere; }
table { border-collapse: collapse; }
th, td { padding: .3rem .7rem; border-bottom: 1px solid var(--rule); text-align: left; }
"""


def colour(index: int) -> str:
    """A CSS colour for the entity of that rank, as a tint behind text on a light or dark page."""
    # Steps of the golden angle keep neighbouring ranks far apart in hue.
    return f"hsl({(210 + index * 137.508) % 360:.0f} 75% 55% / 0.32)"


def page_frame(title: str, style: str = "") -> tuple[str, str]:
    """What a page has before and after its body. The title is text; the style is CSS."""
    head = (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{_STYLE}{style}</style>\n</head>\n<body>\n"
    )
    return head, "</body>\n</html>\n"


def page(title: str, body: str, style: str = "") -> str:
    """A whole page around `body`, which is HTML. It may use --muted, --rule and --panel."""
    head, tail = page_frame(title, style)
    return f"{head}{body}\n{tail}"
