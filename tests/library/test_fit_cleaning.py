"""`cablp.fit` gives a spoilt table the clean one's answer, and leaves an honest table whole."""

import numpy as np
import pandas as pd
import pytest

import cablp
from cablp.fitting.far_cells import codes

pytestmark = pytest.mark.filterwarnings("error")

RNG = np.random.default_rng(0)
X, NOISE, NORMAL = RNG.uniform(-1, 1, (200, 4)), RNG.normal(size=200), RNG.normal(size=(200, 4))
Z = X[:, 0] + 2 * X[:, 1]
Y = Z + Z**2 / 4 + 0.02 * NOISE
LARGE = np.flatnonzero((np.abs(X) > 0.5).all(axis=1) & (np.abs(Y) > 0.5))[:3].tolist()


@pytest.mark.parametrize(
    ("rows", "column", "spoil"),
    [
        ([7], "a", lambda _: -999),
        ([7], "y", lambda _: 10),
        ([7, 8, 90], "y", lambda _: [-1e30, 9999, -777]),
        (list(range(0, 200, 5)), "d", lambda _: -1234.5),
        (LARGE, "b", lambda cells: 10 * cells),
        (LARGE[:1], "d", lambda cells: 10 * cells),
        (LARGE[:1], "b", lambda cells: cells / 10),
        (LARGE, "y", lambda cells: 10 * cells),
        (LARGE[:1], "y", lambda cells: cells / 10),
    ],
)
def test_a_bad_cell_gives_the_answer_of_the_other_rows_and_is_named(rows, column, spoil):
    frame = pd.DataFrame(X, columns=list("abcd")).assign(y=Y).rename(index="run {}".format)
    labels = frame.index[rows]
    frame.loc[labels, column] = spoil(frame.loc[labels, column])
    with pytest.warns(RuntimeWarning, match="Left out"):
        found = cablp.fit(frame.drop(columns="y"), frame.y)
    assert all(f"row {label!r}" in " ".join(found.warnings) for label in labels[:10])
    assert found.history.values.tolist() == np.delete(Y, rows).tolist()
    assert found.subspace == pytest.approx(np.array([[1, 2, 0, 0]]) / 5**0.5, abs=0.01)


@pytest.mark.parametrize(
    ("column", "spoil"),
    [
        (1, lambda _: 0),
        (4, lambda _: -1),
        (0, lambda _: [-77, -88] * 15),
        (1, lambda cells: 1.8 * cells + 32),
        (4, lambda cells: cells / 1000),
    ],
)
def test_many_cells_with_a_code_or_in_another_unit_are_left_out(column, spoil):
    cells = np.c_[1 + X, 3 + Y]
    cells[:30, column] = spoil(cells[:30, column])
    with pytest.warns(RuntimeWarning, match="missing value or another unit: row 0 .* 20 more"):
        assert cablp.fit(cells[:, :4], cells[:, 4]).history.values.tolist() == (3 + Y[30:]).tolist()


def test_slips_that_leave_nothing_explained_are_left_out():
    y = (1 + NORMAL[:60, 0] ** 2) * np.where(np.arange(60) < 4, 10, 1)
    with pytest.warns(RuntimeWarning, match="Left out"):
        assert cablp.fit(NORMAL[:60], y).history.values.tolist() == y[4:].tolist()


@pytest.mark.parametrize("off", [Z < -1.5, abs(X[:, 2] + X[:, 3]) < 0.15, (X**2).sum(axis=1) > 2])
def test_zeros_that_have_a_place_are_kept(off):
    assert len(cablp.fit(X, np.where(off, 0, 5 + Y)).history.values) == len(Y)


def test_a_far_cell_in_the_only_input_is_left_out():
    with pytest.warns(RuntimeWarning, match="row 0 "):
        assert cablp.fit(np.append(1e7, Z[1:])[:, None], Y).explained > 0.999


@pytest.mark.parametrize(
    ("column", "coded"),
    [
        ([0, 1, 1, 0, -999, 9999], [-999, 9999]),
        ([20.5, 21, 19, -99.9], [-99.9]),
        ([0, 333, 666, 999], []),
        ([99.5, 99.6, 99.99], []),
        ([1e18, 1e19, 1e21], []),
        ([1, 2, 1e15, -1e30], [-1e30]),
        ([0, 0, *range(10_000, 10_030)], []),
    ],
)
def test_a_code_is_told_from_a_level(column, coded):
    column = np.array(column, float)
    assert column[codes(column)].tolist() == coded


HEAVY, SWITCH = NORMAL / NORMAL[::-1], np.arange(200) < 2
DOSE = np.where(np.arange(200) < 30, 0, 3 + X[:, 0])
REPEATED = np.where(np.arange(200) < 5, 100, X[:, 0])
HONEST = {
    "a dose of 0": (np.c_[DOSE, X[:, 1:]], np.sin(2 * DOSE) + X[:, 1]),
    "a second regime": (np.c_[X[:, 0] + 50 * (DOSE == 0), X[:, 1:]], np.where(DOSE, Z, X[:, 2])),
    "Cauchy inputs": (HEAVY, np.tanh(HEAVY[:, 0])),
    "an input that spans decades": (np.c_[10 ** (3 * X[:, 0]), X[:, 1:]], X[:, 0]),
    "one far setting": (np.vstack([X[1:], [30, 0, 0, 0]]), np.append(Z[1:], 30)),
    "a far setting, tried again": (np.c_[REPEATED, X[:, 1:]], np.tanh(REPEATED) + X[:, 1]),
    "a rare switch": (np.c_[X, SWITCH], Z + 20 * SWITCH),
    "soaring values": (NORMAL, np.exp(2 * NORMAL[:, 0])),
    "a sharp peak": (X, Z + 20 * np.exp(-((Z / 0.05) ** 2))),
    "a cliff": (X, Z + 10 * (X[:, 2] > 0.95)),
    "few rows": (np.exp(NORMAL[:15]), np.exp(NORMAL[:15, 0])),
}


@pytest.mark.parametrize("name", HONEST)
def test_an_honest_table_keeps_its_rows(name):
    x, y = HONEST[name]
    assert len(cablp.fit(x, y + 0.02 * NOISE[: len(y)]).history.values) == len(y)


def test_a_true_row_beyond_all_others_is_kept():
    rng = np.random.default_rng(4002)
    basis, x = np.linalg.qr(rng.normal(size=(10, 2)))[0], rng.uniform(-1, 1, (2500, 10))[:500]
    u, v = (x @ basis).T
    assert len(cablp.fit(x, np.sin(3 * u) + v**2 + 0.1 * rng.normal(size=500)).shadow) == 500


@pytest.mark.parametrize("decimals", [0, 2, 4])
def test_an_idle_column_in_three_units_has_no_weight(decimals):
    celsius = 20 + 10 * X[:, 3]
    units = np.c_[celsius, 1.8 * celsius + 32, celsius + 273.15].round(decimals)
    with pytest.warns(RuntimeWarning, match="can't tell columns 3, 4, 5 apart"):
        found = cablp.fit(np.c_[X[:, :3], units], Y)
    assert np.abs(found.scaled_subspace[:, 2:]).max() < 0.01


def test_a_column_in_two_units_shares_its_weight():
    with pytest.warns(RuntimeWarning, match="can't tell columns 1, 4 apart"):
        (row,) = cablp.fit(np.c_[X, (18 * X[:, 1] + 68).round(2)], Y).subspace
    assert [row[1] / row[0], 18 * row[4] / row[0]] == pytest.approx([1, 1], abs=0.02)


def test_a_tiny_difference_of_two_columns_counts_if_the_values_show_it():
    x = np.c_[X[:, 0], X[:, 0] + 1e-3 * X[:, 1], X[:, 2:]]
    assert cablp.fit(x, Y).explained > 0.999
