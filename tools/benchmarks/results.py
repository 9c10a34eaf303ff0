"""What the benchmark found, and its table and chart."""

import math
import statistics
from dataclasses import dataclass
from xml.sax.saxutils import escape


@dataclass
class Series:
    """One quantity, measured once in each round."""

    values: list[float]
    unit: str

    def median(self) -> float:
        return statistics.median(self.values)

    def __str__(self) -> str:
        spread = 50 * (max(self.values) - min(self.values)) / self.median()
        return f"{self.median():.3g} {self.unit} ±{spread:.0f}%"

    def over(self, other: "Series") -> float:
        """The median of the ratios within a round, in which the machine's mood was alike."""
        return statistics.median(a / b for a, b in zip(self.values, other.values))


@dataclass
class Row:
    measure: str
    ours: str
    other: str
    figure: float
    target: float | None = None
    is_ceiling: bool = False  # The figure should stay under the target, not reach it.
    unit: str = "x"
    is_comparison: bool = False  # With another renderer. The other rows guard growth and memory.

    def verdict(self) -> str:
        if self.target is None:
            return ""
        is_met = self.figure <= self.target if self.is_ceiling else self.figure >= self.target
        bound = "at most " if self.is_ceiling else ""
        return f"{bound}{self.target:g}{self.unit}: {'met' if is_met else '**missed**'}"


TABLE_HEAD = "| Measure | nestray | Against | Result | Target |\n|---|---|---|---|---|"


def table_line(row: Row) -> str:
    cells = [row.measure, row.ours, row.other, f"{row.figure:.3g}{row.unit}", row.verdict()]
    return "| " + " | ".join(cells) + " |"


def chart(rows: list[Row]) -> str:
    """An SVG picture with a bar for each ratio, on a logarithmic scale from 1."""
    shown = [row for row in rows if row.is_comparison]
    one, per_doubling, pitch = 400, 60, 24
    height = pitch * len(shown) + 70

    def x_of(ratio: float) -> float:
        return round(one + per_doubling * math.log2(ratio), 1)

    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="820" height="{height}" '
             'font-family="sans-serif" font-size="13">',
             '<rect width="100%" height="100%" fill="white"/>',
             f'<text x="{one}" y="18">times as fast; a black mark is the target</text>']
    for tick in (1, 2, 4, 8, 16, 32, 64):
        parts.append(f'<path d="M{x_of(tick)} 30V{height - 30}" stroke="#ddd"/>'
                     f'<text x="{x_of(tick)}" y="{height - 14}" text-anchor="middle">{tick}</text>')
    for i, row in enumerate(shown):
        y = 48 + pitch * i
        end = max(x_of(row.figure), x_of(row.target or 1))
        parts.append(f'<text x="10" y="{y + 4}">{escape(row.measure)}</text>'
                     f'<path d="M{one} {y}H{x_of(row.figure)}" stroke="#4a86c5" stroke-width="14"/>'
                     f'<text x="{end + 7}" y="{y + 4}">{row.figure:.3g}</text>')
        if row.target is not None:
            parts.append(f'<path d="M{x_of(row.target)} {y - 10}v20" stroke="black" '
                         'stroke-width="2"/>')
    return "\n".join([*parts, "</svg>\n"])
