"""The style and the saving that all figures share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from mentionvec.io.files import replacing

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE = "#0072B2"
ORANGE = "#D55E00"
GREEN = "#009E73"
PINK = "#CC79A7"
GREY = "#999999"
SKY = "#56B4E9"
AMBER = "#E69F00"
OLIVE = "#B8A500"
# Names stay text, and the same results give the same bytes.
_STYLE = {"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "mentionvec", "font.size": 9}


@contextmanager
def drawing(path: Path, width: float, height: float) -> Iterator["Figure"]:
    import matplotlib as mpl
    from matplotlib.figure import Figure

    with mpl.rc_context(_STYLE), replacing(path) as temporary:  # type: ignore[arg-type]
        figure = Figure(figsize=(width, height), layout="constrained")
        yield figure
        kind = path.suffix[1:].lower()
        figure.savefig(temporary, dpi="figure", format=kind, metadata={"Date": None} if kind == "svg" else None)
