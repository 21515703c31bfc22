"""The report's figures. Matplotlib is imported only if there is something to draw."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

from pipelines.report.scores import SHOWN
from pipelines.run_folder.manifest import ConfigurationScores

_LETTERS = {"kappa": "κ", "alpha": "α"}
_METADATA: dict[str, dict[str, None]] = {"png": {}, "pdf": {"CreationDate": None}}
_MARKERS = "osD^vP*Xph<>"
_PANEL_INCHES = (3.7, 3.2)


def sweeps(settings: Sequence[ConfigurationScores]) -> dict[str, bytes]:
    """By file name, ROUGE against each of `kappa` and `alpha` that took several values."""
    methods = {each.method for each in settings}
    figures = {
        swept: _sweep(settings, swept)
        for swept in _LETTERS
        if len({(each.method, getattr(each, swept)) for each in settings}) > len(methods)
    }
    return {f"{n}.{form}": _saved(each, form) for n, each in figures.items() for form in _METADATA}


def curve_of(
    own: Sequence[ConfigurationScores], swept: str
) -> tuple[str, list[ConfigurationScores]]:
    """A method's label and points. As in the paper, the other weight is fixed at its best."""
    (other,) = set(_LETTERS) - {swept}
    fixed = getattr(max(own, key=lambda each: each.mean["rouge2_f"]), other)
    points = [e for e in own if getattr(e, other) == fixed and getattr(e, swept) is not None]
    label = own[0].method + ("" if fixed is None else f" ({_LETTERS[other]} = {fixed:g})")
    return label.replace("$", r"\$"), sorted(points, key=lambda each: getattr(each, swept))


def training_curves(name: str, curves: Mapping[str, Sequence[float]]) -> bytes:
    """Each of a model's curves against its steps."""
    measures = [measure for measure in curves if measure != "steps"]
    figure, panels = _figure(len(measures))
    for panel, measure in zip(panels, measures, strict=True):
        panel.plot(curves["steps"], curves[measure], marker=".")
        panel.set(xlabel="step", title=f"{name}: {measure}")
    return _saved(figure, "png")


def _sweep(settings: Sequence[ConfigurationScores], swept: str) -> Any:
    figure, panels = _figure(len(SHOWN))
    for index, method in enumerate(dict.fromkeys(each.method for each in settings)):
        own = [each for each in settings if each.method == method]
        label, points = curve_of(own, swept)
        look = {
            "color": f"C{index % 10}",
            "marker": _MARKERS[index % len(_MARKERS)],
            "label": label,
        }
        for panel, (column, title) in zip(panels, SHOWN.items(), strict=True):
            if points:
                values = [getattr(each, swept) for each in points]
                panel.plot(values, [each.mean[column] for each in points], markersize=4, **look)
            elif method in ("lead", "random"):
                style = "--" if method == "lead" else ":"
                panel.axhline(own[0].mean[column], color="grey", linestyle=style, label=method)
            panel.set(xlabel=_LETTERS[swept], title=title)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center", frameon=False)
    return figure


def _figure(count: int) -> tuple[Any, Sequence[Any]]:
    from matplotlib.figure import Figure

    figure = Figure((_PANEL_INCHES[0] * count, _PANEL_INCHES[1]), layout="constrained")
    return figure, list(figure.subplots(1, count, squeeze=False)[0])


def _saved(figure: Any, form: str) -> bytes:
    import matplotlib

    image = io.BytesIO()
    with matplotlib.rc_context({"pdf.fonttype": 42}):  # Publishers refuse Type 3 fonts.
        figure.savefig(image, format=form, dpi=110, metadata=_METADATA[form])
    return image.getvalue()
