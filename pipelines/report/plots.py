"""The report's figures, as PNG. Matplotlib is imported only if there is something to draw."""

import io
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from pipelines.report.scores import SHOWN
from pipelines.run_folder.manifest import ConfigurationScores

_MARKERS = "osD^vP*Xph<>"
_PANEL_INCHES = (3.7, 3.2)


def sweeps(settings: Sequence[ConfigurationScores]) -> dict[str, bytes]:
    """ROUGE against `kappa` and against `alpha`, for each that took several values."""
    return {
        swept: _sweep(settings, swept)
        for swept in ("kappa", "alpha")
        if len({(each.method, getattr(each, swept)) for each in settings})
        > len({each.method for each in settings})
    }


def training_curves(name: str, curves: Mapping[str, Sequence[float]]) -> bytes:
    """Each of a model's curves against its steps."""
    measures = [measure for measure in curves if measure != "steps"]
    figure, panels = _figure(len(measures))
    for panel, measure in zip(panels, measures, strict=True):
        panel.plot(curves["steps"], curves[measure], marker=".")
        panel.set(xlabel="step", title=f"{name}: {measure}")
    return _png(figure)


def _sweep(settings: Sequence[ConfigurationScores], swept: str) -> bytes:
    figure, panels = _figure(len(SHOWN))
    for index, method in enumerate(dict.fromkeys(each.method for each in settings)):
        own = [each for each in settings if each.method == method]
        values = sorted({getattr(each, swept) for each in own} - {None})
        color = f"C{index % 10}"
        for panel, (column, title) in zip(panels, SHOWN.items(), strict=True):
            # Where the other weight was swept too, a point is the mean over it.
            points = [
                fmean([each.mean[column] for each in own if getattr(each, swept) == value])
                for value in values
            ]
            if values:
                marker = _MARKERS[index % len(_MARKERS)]
                panel.plot(values, points, color=color, marker=marker, markersize=4, label=method)
            elif method in ("lead", "random"):
                style = "--" if method == "lead" else ":"
                panel.axhline(own[0].mean[column], color="grey", linestyle=style, label=method)
            panel.set(xlabel={"kappa": "κ", "alpha": "α"}[swept], title=title)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center", frameon=False)
    return _png(figure)


def _figure(count: int) -> tuple[Any, Sequence[Any]]:
    from matplotlib.figure import Figure

    figure = Figure((_PANEL_INCHES[0] * count, _PANEL_INCHES[1]), layout="constrained")
    return figure, list(figure.subplots(1, count, squeeze=False)[0])


def _png(figure: Any) -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=110)
    return image.getvalue()
