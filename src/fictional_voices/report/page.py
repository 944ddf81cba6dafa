"""Render a self-contained HTML page. Every value is escaped unless marked as markup."""

from jinja2 import Environment, PackageLoader, StrictUndefined


def points(fraction: float | None) -> str:
    return "–" if fraction is None else f"{100 * fraction:.1f}"


_TEMPLATES = Environment(
    loader=PackageLoader("fictional_voices.report", "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["points"] = points


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)
