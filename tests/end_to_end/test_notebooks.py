"""The notebooks run, say what is true, and come out the same each time and without the network."""

import json
import os
import re
import sys
from contextlib import chdir
from pathlib import Path

import pytest
from contents import plan_for

from cablp.audit.errors import UserError
from cablp.report import notebooks
from cablp.report.files import write
from cablp.report.layout import Layout
from cablp.report.markup import notebook_markdown
from cablp.report.web import web_page
from cablp.workflow import sources, warm

ROOT = Path(__file__).parents[2]
# What each notebook's prose says of its results.
PROMISES = {
    "walkthrough": """
assert environment.regret == at_once.regret and variant.rounds == problem.budget
assert subspace_error(estimate.basis, reward.basis) < subspace_error(random_plane, reward.basis)
""",
    "your_reward": """
assert np.allclose(*medians[["E", "R1", "R2"]].to_numpy(), rtol=0.2)
errors = by_step.groupby(["way", "step"]).E.median()
assert errors["forecast"].idxmin() == errors["measure"].idxmin()
assert 0 < errors["measure"].argmin() < by_step.step.nunique() - 1
assert 8 < far.E.iloc[0] / far.E.iloc[1] < 12 and medians.R3.max() < 1e-3
""",
    "your_function": """
assert found.explained > 0.98 and one.explained < found.explained
assert set(np.argsort(-abs(found.scaled_subspace[0]))[:2]) == {1, 2}
assert abs(found.scaled_subspace[0, 5:]).max() < 0.05
assert abs(cycle_time(result.x) - 0.8) < 0.01 and result.status == "ok"
assert answer[3] > 2000 and abs(cycle_time(answer) - 0.8) < 0.02 and np.isnan(values).any()
""",
}
LIBRARIES = ("pandas", "scipy.optimize", "numba", "matplotlib.figure")
PRINT_MODULES = "import sys\nprint(*(name for name in sys.modules if name.startswith('cablp.')))\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """No display, an awkward path, and a user's kernel and start-up file that must not run."""
    folder = tmp_path / "thèse de Zoé"
    kernel, start_up = tmp_path / "kernels/python3", tmp_path / "profile_default/startup"
    for made in (folder / "notebooks", kernel, start_up):
        made.mkdir(parents=True)
    spec = {"argv": ["false"], "display_name": "Another Python", "language": "python"}
    (kernel / "kernel.json").write_text(json.dumps(spec))
    (start_up / "mine.py").write_text("print = None")
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setenv("MPLBACKEND", "tkagg")
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.chdir(folder)
    return folder


def execute(name, text, root="."):
    Path(f"notebooks/{name}.py").write_text(text, encoding="utf-8")
    files = notebooks.run(Layout(Path(root)), source=f"notebooks/{name}.py")
    assert files == [Path(root, "notebooks", name + suffix) for suffix in (".ipynb", ".html")]
    return [file.read_text(encoding="utf-8") for file in files]


def outputs(notebook):
    return [output for cell in json.loads(notebook)["cells"] for output in cell.get("outputs", [])]


@pytest.mark.parametrize("name", PROMISES)
def test_a_notebook_keeps_its_promises_and_declares_its_code(name, tmp_path, capfd):
    """As a script. It is the default run that takes each notebook through a kernel."""
    with chdir(ROOT):
        declared = plan_for(Path()).notebook(name).code
    text = (ROOT / "notebooks" / f"{name}.py").read_text(encoding="utf-8")
    write(tmp_path / "script.py", text + PROMISES[name] + PRINT_MODULES)
    environment = os.environ | {
        warm.ADDRESS: os.environ["CABLP_TESTS_SERVER"],
        "PYTHONPATH": str(ROOT / "notebooks"),
    }
    status = warm.run(["script"], LIBRARIES, environment, tmp_path)
    printed, errors = capfd.readouterr()
    assert (status, errors) == (0, "")
    loaded = {sources.display(sources.locate(m)) for m in printed.splitlines()[-1].split()}
    # Looking for extensions imports the package of the experiments, which holds no code.
    assert loaded and loaded - {"src/cablp/experiments/__init__.py"} <= set(declared)


@pytest.mark.parametrize("name", PROMISES)
def test_a_committed_notebook_has_pictures_and_needs_no_network(name):
    notebook = (ROOT / "notebooks" / f"{name}.ipynb").read_text(encoding="utf-8")
    page = web_page(notebook_markdown(json.loads(notebook)))
    assert [output for output in outputs(notebook) if output.get("name") == "stderr"] == []
    assert "data:image/png" in page and not re.search('alt="(No description|A figure)', page)
    assert not re.search(r"<script|<link|@import|(src=|url\()[\"']?(https?:)?//", page)
    assert str(ROOT) not in notebook


def test_the_kernel_is_this_interpreter_and_two_runs_give_the_same_bytes(folder, monkeypatch):
    text = (
        "# %% [markdown]\n# Zoé's ε\n\n# %%\nimport sys\nprint(sys.executable)\n\n"
        "# %%\nimport matplotlib.pyplot as plt\nplt.plot([1, 2]);\n"
    )
    first = execute("thèse", text)
    printed, picture = outputs(first[0])
    assert printed["text"] == [sys.executable + "\n"]
    assert "image/png" in picture["data"] and str(folder.parent) not in first[0]

    # A socket's path couldn't be this long.
    long = folder / ("t" * 99)
    long.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(long))
    monkeypatch.setenv("TMPDIR", str(long))
    assert execute("thèse", text, "runs/my run") == first


def test_a_failing_cell_is_named_and_nothing_is_written(folder):
    with pytest.raises(UserError, match=r"(?s)notebooks/broken.py.*1 / 0.*ZeroDivisionError"):
        execute("broken", "# %%\n1 / 0\n")
    assert [file.name for file in Path("notebooks").glob("*.*")] == ["broken.py"]
