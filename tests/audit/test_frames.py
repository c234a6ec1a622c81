import pandas as pd

from cablp.audit.frames import median_of, per_row, table_by

ROWS = pd.DataFrame({"k": [2, 1, 2, 2], "x": [1.0, 2.0, 3.0, 8.0]}, index=[7, 5, 3, 1])


def test_a_formula_takes_columns_by_name_unless_they_are_given():
    def formula(x, k, scale):
        return scale * x**k

    assert per_row(formula, ROWS, scale=10).to_dict() == {7: 10, 5: 20, 3: 90, 1: 640}
    assert per_row(formula, ROWS, scale=ROWS.k, k=1).tolist() == [2, 2, 6, 16]
    assert per_row(formula, ROWS[:0], scale=1).dtype == float


def test_a_table_has_a_line_for_each_group():
    columns = {"median": median_of("x"), "mean": lambda rows: rows.x.mean()}
    table = table_by("t", "Caption.", ROWS, by={"rank": "k"}, columns=columns)
    assert (table.columns, table.rows) == (("rank", "median", "mean"), [[1, 2, 2], [2, 3, 4]])
    assert type(table.rows[0][0]) is int
