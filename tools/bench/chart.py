"""Draws gains as a bar chart in SVG."""

from html import escape

ROW, LEFT, SPAN = 22, 110, 480


def bar_chart(groups: dict[str, list[tuple[str, float]]]) -> str:
    unit = SPAN / max(gain for bars in groups.values() for _, gain in bars)
    shapes, y = [], 10
    for (title, bars), colour in zip(groups.items(), ("#3b82c4", "#d9822b")):
        shapes.append(f'<text x="{LEFT}" y="{y + 16}" font-weight="bold">{escape(title)} (the line is 1×)</text>')
        top = y = y + ROW + 4
        for name, gain in bars:
            shapes.append(f'<text x="{LEFT - 8}" y="{y + 14}" text-anchor="end">{escape(name)}</text>')
            shapes.append(f'<rect x="{LEFT}" y="{y + 2}" width="{gain * unit:.0f}" height="{ROW - 5}" fill="{colour}"/>')
            shapes.append(f'<text x="{LEFT + gain * unit + 6:.0f}" y="{y + 14}">{gain:.1f}×</text>')
            y += ROW
        shapes.append(f'<path d="M{LEFT + unit:.0f} {top}V{y}" stroke="#222"/>')
        y += 12
    width = LEFT + SPAN + 60
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{y}" font-family="sans-serif" font-size="13">'
    return "\n".join([head, f'<rect width="{width}" height="{y}" fill="#fff"/>', *shapes, "</svg>\n"])
