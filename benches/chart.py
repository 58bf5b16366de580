"""Draw speed ratios as an SVG bar chart."""

import math

COLOURS = ["#1f6feb", "#bf8700"]
LEFT, TOP, PLOT_WIDTH, ROW_HEIGHT, BAR_HEIGHT = 130, 34, 520, 26, 10


def text(x: float, y: float, content: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{content}</text>'


def bar(x: float, y: float, width: float, colour: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.1f}" height="{BAR_HEIGHT}" fill="{colour}"/>'


def draw(results: dict[str, dict[str, float]], engines: list[str]) -> str:
    """`results` has each program's ratio for each engine that runs it."""
    most = math.ceil(max(ratio for ratios in results.values() for ratio in ratios.values()))
    scale, bottom = PLOT_WIDTH / most, TOP + ROW_HEIGHT * len(results)
    parts = ['<rect width="100%" height="100%" fill="white"/>']
    for tick in range(most + 1):
        x, colour = LEFT + tick * scale, "#24292f" if tick == 1 else "#d0d7de"
        parts.append(f'<path d="M{x:.0f} {TOP - 4}V{bottom}" stroke="{colour}"/>')
        parts.append(text(x, bottom + 16, "CPython" if tick == 1 else f"{tick}×", "middle"))
    for column, (engine, colour) in enumerate(zip(engines, COLOURS, strict=False)):
        parts += [bar(LEFT + 130 * column, 10, 14, colour), text(LEFT + 130 * column + 20, 19, engine)]
        for line, ratios in enumerate(results.values()):
            y = TOP + line * ROW_HEIGHT + column * (BAR_HEIGHT + 1)
            if engine in ratios:
                parts.append(bar(LEFT, y, ratios[engine] * scale, colour))
            else:
                parts.append(text(LEFT + 4, y + BAR_HEIGHT, "fails"))
    parts += [text(LEFT - 8, TOP + line * ROW_HEIGHT + 14, name, "end") for line, name in enumerate(results)]
    size = f'width="{LEFT + PLOT_WIDTH + 20}" height="{bottom + 28}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    return "\n".join([opening, *parts, "</svg>\n"])
