"""Labelled tables are paired by label, by `fit` and by the optimiser's `known`."""

import numpy as np
import pandas as pd
import pytest

import cablp

X = pd.DataFrame(np.random.default_rng(0).random((40, 3)), columns=["mass", "area", "heat"])
Y = X.mass + 2 * X.area
BOUNDS = pd.DataFrame({"low": 0, "high": [4, 1, 2]}, index=X.columns)


def weights(found):
    return found.subspace[0] / found.subspace[0, 0]


@pytest.mark.parametrize(
    "index",
    [
        X.index,
        [f"run {i}" for i in X.index],
        pd.date_range("2020", periods=40),
        pd.MultiIndex.from_product([range(8), list("abcde")]),
    ],
)
def test_rows_are_paired_by_label(index):
    x, y = X.set_axis(index), Y.set_axis(index)
    assert weights(cablp.fit(x, y.sort_values().to_frame())) == pytest.approx([1, 2, 0])
    with pytest.warns(RuntimeWarning, match="Left out: 2 that only one"):
        found = cablp.fit(x.drop(index[3]), y.drop(index[30]))
    assert weights(found) == pytest.approx([1, 2, 0])
    assert len(found.history.values) == 38


def test_rows_are_paired_by_position_where_labels_say_nothing_else():
    x, y, twice = X[::-1], Y[::-1], [*range(20)] * 2
    for table in (x, y.to_numpy()), (x.to_numpy(), y), (x.set_axis(twice), y.set_axis(twice)):
        assert weights(cablp.fit(*table)) == pytest.approx([1, 2, 0])
    with pytest.warns(RuntimeWarning, match="by position"):
        assert weights(cablp.fit(X.rename(index=str), Y)) == pytest.approx([1, 2, 0])


def test_labels_that_cannot_be_paired_are_refused():
    twice = [*range(20)] * 2
    with pytest.raises(ValueError, match="0 labels more than one row"):
        cablp.fit(X.set_axis(twice), Y.set_axis(twice).sort_values())
    with pytest.raises(ValueError, match="share no row label"):
        cablp.fit(X[1:20], Y[21:])
    with pytest.raises(ValueError, match="bounds lacks the column 'area'"):
        cablp.fit(X, Y, bounds=BOUNDS.rename(index={"area": "aera"}))


@pytest.mark.parametrize(
    "bounds",
    [
        BOUNDS.sort_index(),
        BOUNDS.sort_index().T,
        BOUNDS.sort_index().T.to_dict("list"),
        BOUNDS.reset_index(drop=True),
    ],
)
def test_bounds_are_paired_with_the_columns(bounds):
    scaled = cablp.fit(X, Y, bounds=bounds).scaled_subspace[0]
    assert scaled / scaled[1] == pytest.approx([2, 1, 0])


def test_the_optimiser_pairs_known_rows_and_bounds_by_label():
    labelled = {"known": (X, Y.sort_values()), "bounds": BOUNDS.sort_index()}
    plain = {"known": (X.to_numpy(), Y.to_numpy()), "bounds": BOUNDS.to_numpy()}
    first, second = (cablp.Optimizer(3, 1, 50, **options).ask() for options in (labelled, plain))
    assert first == pytest.approx(second)


@pytest.mark.parametrize("kind", ["boolean", "Int64", object])
def test_a_row_with_an_na_is_left_out(kind):
    x = X.assign(heat=(X.heat > 0.5).astype("boolean").mask(X.index == 7).astype(kind))
    with pytest.warns(RuntimeWarning, match="1 of 40 rows .* column 'heat'"):
        assert weights(cablp.fit(x, Y)) == pytest.approx([1, 2, 0])


def test_numbers_may_be_text_and_other_text_among_them_is_a_gap():
    x = X.astype(str)
    x.loc[[3, 9], "area"] = ["", "n/a"]
    for arms in x, x.to_numpy(str), x.astype("category"):
        with pytest.warns(RuntimeWarning, match="2 of 40 rows"):
            assert weights(cablp.fit(arms, Y.astype(str))) == pytest.approx([1, 2, 0])


@pytest.mark.parametrize("written", ["1,200", "<0.5", "3 m"])
def test_a_number_that_cannot_be_read_is_refused_and_not_dropped(written):
    x = X.astype(str)
    x.loc[3, "area"] = written
    with pytest.raises(TypeError, match=written):
        cablp.fit(x, Y)
