"""Dual numbers against autograd, and the features that they must leave to finite differences."""

import autograd
import autograd.numpy as anp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import chapter_lib as cl
from chapter_lib import descent
from chapter_lib.duals import SLOPES, Dual, with_slopes

pytestmark = pytest.mark.filterwarnings("error")


def assert_matches_autograd(f, seed):
    rng = np.random.default_rng(seed)
    x, inner, emphasis = rng.uniform(0.5, 2, 9), rng.uniform(0.5, 2, 2), rng.normal(size=9)
    found = with_slopes(lambda *given: f(np, *given), x, list(inner))
    assert found.features == pytest.approx(f(np, x, *inner).reshape(9, -1))
    w = rng.normal(size=found.features.shape[1])
    oracle = autograd.grad(lambda theta: emphasis @ anp.reshape(f(anp, x, *theta), (9, -1)) @ w)
    assert found.gradient(w, emphasis) == pytest.approx(oracle(inner), rel=1e-9)


@pytest.mark.parametrize("ufunc", SLOPES, ids=lambda ufunc: ufunc.__name__)
def test_each_rule(ufunc):
    def f(xp, x, a, b):
        return getattr(xp, ufunc.__name__)(*[a * x, b + 1 / x][: ufunc.nin])

    for seed in range(3):
        assert_matches_autograd(f, seed)


@given(
    st.integers(0, 10_000),
    st.sampled_from(
        [
            lambda xp, x, a, b: xp.exp(-(((x - a) / b) ** 2)) * abs(a - x),
            lambda xp, x, a, b: x + a,
            lambda xp, x, a, b: xp.sin(a * x[:, None] * np.arange(1, 4) + b),
            lambda xp, x, a, b: xp.column_stack([x, xp.cos(a * x[:, None] * np.array([1, 2])), x**b / a]),
            lambda xp, x, a, b: (x * (x > 1)) ** (1 + a) - b,
        ]
    ),
)
def test_whole_features(seed, f):
    assert_matches_autograd(f, seed)


def in_place(x, k):
    values = k * x
    values += np.sin(values)
    return values


@pytest.mark.parametrize(
    "f",
    [
        lambda x, k: np.abs(1 / (1 + 1j * k * x)),
        lambda x, k: np.where(x > k, x - k, 0),
        lambda x, k: np.exp(-x * float(k)),
        lambda x, k: np.exp(-np.array([k]) * x),
        lambda x, k: np.exp(-k * x) if k else x,
        lambda x, k: np.sqrt(k * x) + np.sin(k * x),
        lambda x, k: np.column_stack([np.column_stack([x, np.cos(k * x)]), np.sin(k * x)]),
        lambda x, k: 2 * np.column_stack([x, np.cos(k * x)]),
        in_place,
    ],
)
def test_what_cannot_be_followed_is_left_to_differences(f, monkeypatch):
    x = np.linspace(0, 3, 50)
    data = cl.Data(x, np.cos(x))
    expected = cl.descend(data, f, [0.8], 0.02, 20)
    monkeypatch.setattr(descent, "MANY_POINTS", 0)
    assert cl.descend(data, f, [0.8], 0.02, 20).inner == pytest.approx(expected.inner, rel=1e-9)
    assert expected.inner[-1, 0] != 0.8


@pytest.mark.parametrize("g, tries", [(np.tanh, 21), (np.sinc, 1)])
def test_descend_keeps_to_dual_numbers_only_while_they_can_follow(g, tries):
    x, given_duals = np.linspace(0, 3, descent.MANY_POINTS), []

    def f(x, k):
        given_duals.append(isinstance(k, Dual))
        return g(k * x)

    cl.descend(cl.Data(x, np.cos(x)), f, [0.8], 0.02, 20)
    assert sum(given_duals) == tries
