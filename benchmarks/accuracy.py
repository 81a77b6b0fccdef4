"""Run NIST's Statistical Reference Datasets through `solve`, beside SciPy's `curve_fit`.

    python benchmarks/accuracy.py FOLDER

FOLDER holds NIST's .dat files, in linear/ and nonlinear/.
"""

import argparse
import re
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy import column_stack, cos, exp, pi, sin
from scipy.optimize import curve_fit

import chapter_lib as cl


def rational(degree: int) -> Callable[..., Any]:
    return lambda x, *b: np.vander(x, degree + 1, increasing=True) / np.polyval([*b[::-1], 1], x)[:, None]


def peaks(x: Any, rate: float, c1: float, s1: float, c2: float, s2: float) -> Any:
    return column_stack([exp(-rate * x), exp(-(((x - c1) / s1) ** 2)), exp(-(((x - c2) / s2) ** 2))])


def decays(x: Any, *rates: float) -> Any:
    return exp(-np.outer(x, rates))


def cycles(x: Any, *periods: float) -> Any:
    return column_stack([wave(2 * pi * x / period) for period in (12, *periods) for wave in (cos, sin)])


# Each model as NIST writes it: the feature, which of b1, b2, ... are inner weights, and whether b1 is a bias.
NONLINEAR: dict[str, tuple[Callable[..., Any], list[int], bool]] = {
    "Bennett5": (lambda x, a, b: (a + x) ** (-1 / b), [2, 3], False),
    "BoxBOD": (lambda x, a: 1 - exp(-a * x), [2], False),
    "DanWood": (lambda x, a: x**a, [2], False),
    "ENSO": (cycles, [4, 7], True),
    "Eckerle4": (lambda x, a, b: exp(-0.5 * ((x - b) / a) ** 2) / a, [2, 3], False),
    **{f"Gauss{n}": (peaks, [2, 4, 5, 7, 8], False) for n in (1, 2, 3)},
    "Hahn1": (rational(3), [5, 6, 7], False),
    "Kirby2": (rational(2), [4, 5], False),
    **{f"Lanczos{n}": (decays, [2, 4, 6], False) for n in (2, 3)},
    "MGH09": (lambda x, a, b, c: (x**2 + x * a) / (x**2 + x * b + c), [2, 3, 4], False),
    "MGH10": (lambda x, a, b: exp(a / (x + b)), [2, 3], False),
    "MGH17": (decays, [4, 5], True),
    "Misra1a": (lambda x, a: 1 - exp(-a * x), [2], False),
    "Misra1b": (lambda x, a: 1 - (1 + a * x / 2) ** -2, [2], False),
    "Misra1c": (lambda x, a: 1 - (1 + 2 * a * x) ** -0.5, [2], False),
    "Misra1d": (lambda x, a: a * x / (1 + a * x), [2], False),
    "Rat42": (lambda x, a, b: 1 / (1 + exp(a - b * x)), [2, 3], False),
    "Rat43": (lambda x, a, b, c: (1 + exp(a - b * x)) ** (-1 / c), [2, 3, 4], False),
    "Thurber": (rational(3), [5, 6, 7], False),
}


def read(path: Path) -> tuple[str, cl.Data, Any]:
    """The file's text, its points, and its table with a row per parameter."""
    text = path.read_text()
    points = np.loadtxt(text[text.rindex("Data:") :].splitlines()[1:])
    rows = re.findall(r"^\s*[bB]\d+\s+=?((?:\s*[-+.\dE]+)+?)[ \t]*$", text, re.MULTILINE)
    return (
        text,
        cl.Data(points[:, 1:].squeeze(), points[:, 0]),
        np.array([row.split() for row in rows], float),
    )


def digits(found: Any, certified: Any) -> float:
    """The fewest agreeing digits, from 0 to 11. Where the certified value is 0, the error is absolute."""
    error = np.abs(np.subtract(found, certified)) / np.where(certified, np.abs(certified), 1)
    return float(np.log10(1 / np.clip(np.nan_to_num(error, nan=1).max(), 1e-11, 1)))


def with_curve_fit(name: str, data: cl.Data, start: Any, **options: int) -> float:
    """The residual sum of squares that curve_fit reaches, given starting values for every parameter."""
    f, numbers, bias = NONLINEAR[name]
    inner = np.isin(np.arange(len(start)) + 1, numbers)

    def model(x: Any, *b: float) -> Any:
        outer = np.array(b)[~inner]
        return f(x, *np.array(b)[inner]).reshape(len(x), -1) @ outer[int(bias) :] + outer[0] * bias

    try:
        with warnings.catch_warnings(action="ignore"):
            found = curve_fit(model, data.x, data.y, start, **options)[0]
    except RuntimeError:
        return np.inf
    return float(((model(data.x, *found) - data.y) ** 2).sum())


def nonlinear(folder: Path) -> bool:
    print("| problem | start | RSS digits | curve_fit | std. error digits | ms |\n|---|---|---|---|---|---|")
    ours, theirs, patient, errors = [], [], [], []
    for name, (f, numbers, bias) in NONLINEAR.items():
        text, data, table = read(folder / f"{name}.dat")
        rss = float(text.split("Residual Sum of Squares:")[1].split()[0])
        inner = np.isin(np.arange(len(table)) + 1, numbers)
        for start in (0, 1):
            began = time.perf_counter()
            run = cl.solve(data, f, start=table[inner, start], bias=bias)
            took = time.perf_counter() - began
            ours.append(digits(run.costs[-1] * len(data), rss) * (run.status == "converged"))
            theirs.append(digits(with_curve_fit(name, data, table[:, start]), rss))
            patient.append(digits(with_curve_fit(name, data, table[:, start], maxfev=20_000), rss))
            # Sorted, because like terms may swap places.
            errors.append(digits(np.sort(run.summary().errors), np.sort(table[:, 3])))
            print(
                f"| {name} | {start + 1} | {ours[-1]:.1f} | {theirs[-1]:.1f} | {errors[-1]:.1f} "
                f"| {took * 1e3:.0f} |"
            )
    solved, default, longer = (sum(d >= 6 for d in found) for found in (ours, theirs, patient))
    print(f"\nSix digits of the RSS, of {len(ours)} runs: solve {solved}, curve_fit {default}", end=" ")
    print(f"({longer} with maxfev=20000). Standard errors: at least {min(errors):.1f} digits.\n")
    return min(ours) >= 6


def linear(folder: Path) -> bool:
    print("| problem | prediction digits | weight digits | std. error digits |\n|---|---|---|---|")
    worst = np.inf
    for path in sorted(folder.glob("*.dat")):
        _, data, table = read(path)
        if data.x.ndim == 2 or len(table) == 1:
            run = cl.solve(data, lambda x: x, bias=len(table) > 1)
            summary, design = run.summary(), np.column_stack([np.ones(len(data)), data.x])[:, -len(table) :]
        else:
            run = cl.solve(data, cl.polynomial(data, len(table) - 1))
            summary = run.summary(original_units=True)
            design = np.vander(data.x.astype(np.longdouble), len(table), increasing=True)
        predictions = digits(run.predict(data.x), design @ table[:, 0])
        worst = min(worst, predictions)
        print(
            f"| {path.stem} | {predictions:.1f} | {digits(summary.weights, table[:, 0]):.1f} "
            f"| {digits(summary.errors, table[:, 1]):.1f} |"
        )
    print(f"\nPredictions: at least {worst:.1f} digits.")
    return 7 <= worst < np.inf


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    root = parser.parse_args().folder
    sys.exit(not all([nonlinear(root / "nonlinear"), linear(root / "linear")]))
