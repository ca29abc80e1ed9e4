"""The style and the saving that all figures share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from mentionvec.io.files import replacing

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, PINK, GREY = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#999999"
SKY, AMBER, OLIVE = "#56B4E9", "#E69F00", "#B8A500"
# Names stay text, and the same results give the same bytes.
_STYLE = {"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "mentionvec", "font.size": 9}


@contextmanager
def drawing(path: Path, width: float, height: float) -> Iterator["Figure"]:
    import matplotlib as mpl
    from matplotlib.figure import Figure

    with mpl.rc_context(_STYLE), replacing(path) as temporary:  # type: ignore[arg-type]
        figure = Figure(figsize=(width, height), layout="constrained")
        yield figure
        figure.savefig(
            temporary,
            dpi="figure",
            format=(kind := path.suffix[1:].lower()),
            metadata={"Date": None} if kind == "svg" else None,
        )
