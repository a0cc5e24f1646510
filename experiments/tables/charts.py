"""Small SVG charts. A plotting library would not give the same bytes from one version to the next."""

import math
from collections.abc import Mapping, Sequence
from html import escape

WIDTH, HEIGHT, LEFT, TOP = 560, 260, 46, 26
_PLOT_WIDTH, _PLOT_HEIGHT = WIDTH - LEFT - 14, HEIGHT - TOP - 44
COLOURS = ("#1f6fb2", "#c8501e", "#2e8b57", "#7a4fa3", "#8a6d00", "#555555")

Point = tuple[float, float]


def columns(heights: Mapping[str, float], x_title: str, y_title: str) -> str:
    top = _round_up(max(heights.values(), default=1))
    step, every = _PLOT_WIDTH / max(len(heights), 1), math.ceil(len(heights) / 12)
    parts = [_axes(0, top, x_title, y_title)]
    for number, (label, height) in enumerate(heights.items()):
        x, size = LEFT + number * step, _PLOT_HEIGHT * height / top
        parts.append(_box(x + 0.1 * step, TOP + _PLOT_HEIGHT - size, 0.8 * step, size, COLOURS[0]))
        parts += [_text(x + step / 2, TOP + _PLOT_HEIGHT + 16, label)] if number % every == 0 else []
    return _svg(parts, y_title)


def lines(series: Mapping[str, Sequence[Point]], x_title: str, y_title: str, bottom: float = 0) -> str:
    """Percentages, from `bottom` to 100."""
    right = _round_up(max((x for points in series.values() for x, _ in points), default=1))
    parts = [_axes(bottom, 100, x_title, y_title)]
    parts += [_text(LEFT + _PLOT_WIDTH * n / 4, TOP + _PLOT_HEIGHT + 16, f"{right * n / 4:g}") for n in range(5)]
    for number, (name, points) in enumerate(series.items()):
        placed = [(LEFT + _PLOT_WIDTH * x / right, _height(max(y, bottom), bottom, 100)) for x, y in points]
        path, colour = " ".join(f"{x:.1f},{y:.1f}" for x, y in placed), COLOURS[number % len(COLOURS)]
        parts.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts.append(_text(WIDTH - 20, TOP + _PLOT_HEIGHT - 14 * (len(series) - number) + 6, name, "end", colour))
    return _svg(parts, y_title)


def bars(lengths: Mapping[str, float], title: str) -> str:
    scale = (WIDTH - 290) / max(*lengths.values(), 1)
    parts = []
    for number, (label, length) in enumerate(lengths.items()):
        y = 8 + 26 * number
        parts += [_text(236, y + 14, label, "end"), _box(244, y, scale * length, 20, COLOURS[0])]
        parts.append(_text(250 + scale * length, y + 14, f"{length:g}", "start"))
    return _svg(parts, title, 16 + 26 * len(lengths))


def intervals(rows: Mapping[str, tuple[float, float, float, float | None]], title: str) -> str:
    """Each row is a score, the ends of its interval, and a cited score or None."""
    low = 10 * math.floor(min(row[1] for row in rows.values()) / 10)

    def x(value: float) -> float:
        return 220 + (WIDTH - 240) * (value - low) / max(100 - low, 10)

    bottom = 28 + 26 * len(rows)
    parts = [_text(220, 14, "● obtained, with its 95% interval", "start", COLOURS[0])]
    parts.append(_text(WIDTH - 20, 14, "◆ reported (cited)", "end", COLOURS[1]))
    for tick in range(low, 101, 10):
        parts += [_box(x(tick), 24, 1, bottom - 24, "#dddddd"), _text(x(tick), bottom + 14, str(tick))]
    for number, (label, (value, start, end, cited)) in enumerate(rows.items()):
        y = 40 + 26 * number
        parts += [_text(208, y + 4, label, "end"), _box(x(start), y - 1, x(end) - x(start), 2, COLOURS[0])]
        parts.append(_text(x(value), y + 4, "●", fill=COLOURS[0]))
        parts += [] if cited is None else [_text(x(max(cited, low)), y + 4, "◆", fill=COLOURS[1])]
    return _svg(parts, title, bottom + 22)


def _axes(bottom: float, top: float, x_title: str, y_title: str) -> str:
    parts = [_text(LEFT + _PLOT_WIDTH / 2, HEIGHT - 8, x_title), _text(6, 14, y_title, "start")]
    for value in (bottom + (top - bottom) * n / 4 for n in range(5)):
        y = _height(value, bottom, top)
        parts += [_box(LEFT, y, _PLOT_WIDTH, 1, "#dddddd"), _text(LEFT - 6, y + 4, f"{value:g}", "end")]
    return "\n".join(parts)


def _height(value: float, bottom: float, top: float) -> float:
    return TOP + _PLOT_HEIGHT * (top - value) / (top - bottom)


def _round_up(value: float) -> float:
    """To a number that four steps divide neatly."""
    return next(step * 10**power for power in range(9) for step in (4, 8, 10, 12, 20) if step * 10**power >= value)


def _box(x: float, y: float, width: float, height: float, fill: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" fill="{fill}"/>'


def _text(x: float, y: float, text: str, anchor: str = "middle", fill: str = "#222222") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{fill}">{escape(text)}</text>'


def _svg(parts: Sequence[str], title: str, height: int = HEIGHT) -> str:
    frame = f'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}"'
    opening = f'<svg {frame} role="img" font-family="sans-serif" font-size="12"><title>{escape(title)}</title>'
    return "\n".join([opening, _box(0, 0, WIDTH, height, "#ffffff"), *parts, "</svg>\n"])
