"""The paper builds from the committed results, and its text follows them."""

import json
import re
import shutil
from pathlib import Path

import pytest
from contents import ON_DEMAND, PUBLISHED

from cablp.audit.errors import UserError
from cablp.report import paper
from cablp.report.files import read_json, write_json
from cablp.report.layout import Layout

ROOT = Path(__file__).parents[2]
DEFAULT = Layout(Path())
ROUTINE = [name for name in PUBLISHED if name not in ON_DEMAND]
# No result of an on-demand experiment is copied, so the paper builds without them.
FOLDERS = (*ROUTINE, "overview")
UNMEASURED = "[not measured in this configuration]"


@pytest.fixture(autouse=True)
def checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "paper", tmp_path / "paper", ignore=shutil.ignore_patterns("*.pdf"))
    monkeypatch.chdir(tmp_path)
    copy_results(ROOT, Path())


def copy_results(source, target):
    for name in FOLDERS:
        for file in [*source.glob(f"figures/{name}/*.pdf"), *source.glob(f"results/{name}/*.json")]:
            copy = target / file.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)


def other_run(name):
    layout = Layout(Path("runs", name))
    copy_results(Path(), layout.root)
    return layout


def build(layout=DEFAULT, preset="default", flags=""):
    (file,) = paper.run(layout, experiments=ROUTINE, preset=preset, flags=flags)
    assert file == layout.paper
    return file.read_bytes()


def query(*selectors, layout=DEFAULT, flags=""):
    with paper.typesetter(layout, ROUTINE, "default", flags) as compiler:
        return [json.loads(compiler.query(selector)) for selector in selectors]


def words(content):
    """The visible text of Typst content, less the mathematics, which a set paragraph drops."""
    if isinstance(content, list):
        return "".join(map(words, content))
    if not isinstance(content, dict) or content.get("func") in ("metadata", "equation"):
        return ""
    if content.get("func") == "space":
        return " "
    own = content.get("text")
    return own if isinstance(own, str) else words(list(content.values()))


def squeezed(content):
    return re.sub(r"\W", "", words(content))


def edit(name, change, layout=DEFAULT):
    summary = read_json(layout.summary(name))
    change(summary)
    write_json(layout.summary(name), summary)


def test_the_same_bytes_come_out_in_any_folder(tmp_path, monkeypatch):
    first = build()
    assert first.startswith(b"%PDF")
    moved = shutil.copytree(tmp_path, tmp_path.with_name(f"{tmp_path.name} déplacé"))
    monkeypatch.chdir(moved)
    assert build() == first


def test_it_has_at_most_25_pages():
    assert 0 < len(re.findall(rb"/Type ?/Page\b", build())) <= 25


def test_typst_has_no_warnings():
    with paper.typesetter(DEFAULT, ROUTINE, "default", "") as compiler:
        _, warnings = compiler.compile_with_warnings(format="pdf")
    assert [warning.message for warning in warnings] == []


def test_guarded_claims_go_when_every_outcome_is_flipped():
    guarded, before = query("<guarded>", "par")
    claims = [squeezed(claim["value"])[:40] for claim in guarded]
    assert claims
    assert [claim for claim in claims if claim not in squeezed(before)] == []

    def flip(summary):
        for check in summary["checks"]:
            check["outcome"] = "holds" if check["outcome"] == "fails" else "fails"
        if summary["verdict"]:
            summary["verdict"] = "vacuous" if summary["verdict"] == "violated" else "violated"

    for name in ROUTINE:
        edit(name, flip)
    (after,) = query("par")
    assert [claim for claim in claims if claim in squeezed(after)] == []
    assert "None of our restatements is violated" in words(before)
    assert "None of our restatements is violated" not in words(after)
    assert "Our runs violate" in words(after)
    (tables,) = query("table")
    assert "supported" not in words(tables)
    assert build().startswith(b"%PDF")


def test_it_builds_when_no_number_is_finite():
    def blank(summary):
        parts = [c[part] for c in summary["checks"] for part in ("measured", "predicted", "slack")]
        for quantity in filter(None, [*summary["numbers"].values(), *parts]):
            quantity.update(value=None, low=None, high=None, text="–", interval="–")

    for name in ROUTINE:
        edit(name, blank)
    assert build().startswith(b"%PDF")


def test_it_builds_when_a_rate_has_no_fit():
    def no_fit(summary):
        (check,) = (c for c in summary["checks"] if c["name"] == "worst_rate")
        check["measured"] = None

    edit("least_regret", no_fit)
    assert build().startswith(b"%PDF")


def test_a_missing_figure_stops_the_build():
    DEFAULT.figure("price", "error", "pdf").unlink()
    with pytest.raises(UserError, match=r"figures/price/error.pdf.*snakemake price"):
        build()
    assert not DEFAULT.paper.exists()


@pytest.mark.parametrize("preset", ["default", "quick"])
def test_a_missing_number_stops_the_build(preset):
    layout = DEFAULT if preset == "default" else other_run(preset)
    edit("rip", lambda summary: summary["numbers"].pop("size_slack"), layout)
    with pytest.raises(UserError, match=r"number rip\.size_slack"):
        build(layout, preset, "" if layout.is_default else f"--configfile config/{preset}.yaml")


def test_a_users_grid_may_leave_results_out():
    layout, flags = other_run("thèse #2 *draft*"), "--configfile 'thèse #2 *draft*.yaml'"
    for name in ROUTINE:
        edit(name, lambda summary: summary.update(checks=[], numbers={}, tables={}), layout)
    (paragraphs,) = query("par", layout=layout, flags=flags)
    assert UNMEASURED in words(paragraphs)
    assert "configuration thèse #2 *draft*" in words(paragraphs)
    assert build(layout, flags=flags).startswith(b"%PDF")
    assert not DEFAULT.paper.exists()


def test_captions_stay_text_and_name_their_command():
    hostile = 'a_b_ 5% #panic("run") <label> $x$ *bold* @key // `raw` \\ [c'
    edit("price", lambda summary: summary["figures"]["error"].update(caption=hostile))
    (figures,) = query("figure")
    captions = [words(figure["caption"]["body"]) for figure in figures]
    assert sum(hostile in caption for caption in captions) == 1
    targets = re.findall(r"Remake: snakemake (\S+?)\.?(?: |$)", " ".join(captions))
    # The sketch of the geometry, the table of rates and the two algorithms show no results.
    assert len(targets) == len(captions) - 4
    assert set(targets) <= {*ROUTINE, "--cores"}
