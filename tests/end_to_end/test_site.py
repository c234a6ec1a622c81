"""The site: its links, a user's text in it, and what a real browser makes of it."""

import html
import json
import os
import re
import shutil
import socket
import subprocess
from contextlib import chdir
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from contents import ROOT, STATEMENTS, plan_for, require

from cablp.audit.errors import UserError
from cablp.report import site, web
from cablp.report.files import read_json, write
from cablp.report.layout import Layout
from cablp.workflow import targets

AWKWARD = '<script>a</script> <sub>b</sub> <!-- end --> $c^$ ![d](e) ] &amp; `f` "g" | *h*'
# Each frame is a phone's screen.
MEASURE = """<script>onload = () => document.body.textContent = JSON.stringify(
  Array.from(document.querySelectorAll("iframe"), ({contentWindow: {document, performance}}) => ({
    loaded: document.querySelector("h1") !== null,
    wide: document.documentElement.scrollWidth > 375,
    broken: Array.from(document.images).some(image => !image.naturalWidth),
    online: performance.getEntriesByType("resource").some(({name}) => !name.startsWith("file:")),
})))</script>"""


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.ids, self.links, self.resources, self.texts = set(), set(), [], [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        for key, value in attributes:
            if key == "id":
                self.ids.add(value)
            elif key in ("href", "src", "xlink:href"):
                (self.links if tag == "a" else self.resources).append(value)

    def handle_data(self, data):
        self.texts.append(data)


def pages_of(folder):
    """Every page, once each of its links and anchors is seen to lead somewhere in the folder."""
    pages = {file: Page(file.read_text(encoding="utf-8")) for file in folder.rglob("*.html")}
    for file, page in pages.items():
        assert not page.tags & {"script", "link", "iframe", "object"}, file
        for address in (*page.links, *page.resources):
            url = urlsplit(address)
            if url.scheme or url.netloc:
                assert url.scheme == "data" or address not in page.resources, (file, address)
                continue
            target = (file.parent / unquote(url.path)).resolve() if url.path else file
            assert target.is_file() and target.is_relative_to(folder), (file, address)
            assert not url.fragment or unquote(url.fragment) in pages[target].ids, (file, address)
    return {file.relative_to(folder).as_posix(): page for file, page in pages.items()}


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    require((ROOT / "results/claims.json").exists(), "the results of the default run")
    folder = tmp_path_factory.mktemp("clone")
    for entry in ROOT.glob("[!.]*"):
        if entry.name not in ("site", "runs"):
            (folder / entry.name).symlink_to(entry)
    return folder


@pytest.fixture(scope="module")
def moved(clone, tmp_path_factory):
    """The site of the committed results, far from the project."""
    with chdir(clone):
        list(targets.site(plan_for(Path())))
    return (clone / "site").rename(tmp_path_factory.mktemp("elsewhere").resolve() / "à lire #1")


@pytest.mark.xdist_group("site")
def test_every_link_leads_somewhere_and_every_box_to_its_card(moved):
    pages = pages_of(moved)
    graph = re.search("(?s)<svg.*</svg>", (moved / "index.html").read_text(encoding="utf-8"))[0]
    assert set(Page(graph).links) == {f"results/{name}/README.html" for name in STATEMENTS}
    assert {f"docs/{page.stem}.html" for page in ROOT.glob("docs/*.md")} <= set(pages)
    assert {"README.html", "CHANGELOG.html", "notebooks/walkthrough.html"} <= set(pages)
    assert "paper/paper.pdf" in pages["index.html"].links
    card = pages["results/certificate/README.html"]
    assert {"math", "img", "table"} <= card.tags
    assert all(any(end in link for link in card.links) for end in (".csv", ".pdf", ".py.html#L"))
    for name in ("README.html", "docs/formulas.html", "docs/library.html"):
        assert "<!--" not in "".join(pages[name].texts)
    formulas = (ROOT / "docs/formulas.md").read_text(encoding="utf-8").count("```math")
    assert (moved / "docs/formulas.html").read_bytes().count(b"<math") == formulas


@pytest.mark.xdist_group("site")
def test_a_browser_needs_no_network_and_no_more_than_a_phones_width(moved, tmp_path):
    require(shutil.which("chromium"), "chromium")
    # The listings of source files are all alike.
    patterns = (
        "*.html",
        "docs/*.html",
        "notebooks/*.html",
        "results/**/*.html",
        "**/rules.py.*",
    )
    files = [file for pattern in patterns for file in moved.glob(pattern)]
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        faults = f'<img src="http://127.0.0.1:{closed.getsockname()[1]}/"><hr width="400">'
        control = write(tmp_path / "control.html", web.page("", faults))
        frames = [f'<iframe width="375" src="{f.as_uri()}"></iframe>' for f in (control, *files)]
        command = [
            *("chromium", "--headless", "--disable-gpu", "--no-first-run", "--no-proxy-server"),
            *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
            *(f"--user-data-dir={tmp_path / 'profile'}", "--allow-file-access-from-files"),
            *("--dump-dom", write(tmp_path / "all.html", MEASURE + "".join(frames)).as_uri()),
        ]
        shown = subprocess.run(command, capture_output=True, text=True, check=True, timeout=300)
    planted, *found = json.loads(re.search("<body>(.*)</body>", shown.stdout)[1])
    assert planted == {"loaded": False, "wide": True, "broken": True, "online": True}
    sound = {fault: not is_there for fault, is_there in planted.items()}
    assert {f: seen for f, seen in zip(files, found, strict=True) if seen != sound} == {}


def test_another_run_shows_only_its_own_results_and_its_text_stays_text(clone, monkeypatch):
    monkeypatch.chdir(clone)
    layout = Layout(Path("runs", "my <run> (1)"))
    with pytest.raises(UserError, match="no results yet"):
        list(targets.site(plan_for(layout.root)))
    source = write(Path("mine/<b> a) #1 [.py"), AWKWARD)
    summary = read_json(Path("results/projection/summary.json"))
    summary["statement"]["place"] = AWKWARD
    summary |= {
        "id": "mine",
        "title": AWKWARD,
        "command": AWKWARD,
        "code": [str(source)],
        "opening": {
            "formulas": [r"\text{<script>a</script>} \href{x}{y}", "a\n```\n![d](e)"],
            "links": {"bound": [str(source), 1], "check": [str(source), 2]},
        },
        "figures": {},
        "tables": {"t": {"caption": AWKWARD, "columns": [AWKWARD], "rows": [[AWKWARD]]}},
    }
    site.build(layout, {layout.card("mine"): summary})
    pages = pages_of(layout.site.resolve())
    assert [name for name in pages if name.startswith("results")] == ["results/mine/README.html"]
    card = pages["results/mine/README.html"]
    assert card.texts.count(AWKWARD) == 3 and str(source) in card.texts and not card.resources
    assert {AWKWARD, f"{AWKWARD}: {AWKWARD}"} <= set(pages["index.html"].texts)
    assert AWKWARD in pages[f"{source}.html"].texts
    assert all("<run>" in "".join(page.texts) for page in pages.values())


def test_a_folder_of_the_users_own_is_not_replaced(tmp_path):
    layout = Layout(tmp_path)
    mine = write(layout.site / "index.html", "mine")
    with pytest.raises(UserError, match="didn't write"):
        site.build(layout, {})
    assert mine.read_text(encoding="utf-8") == "mine"


def test_markers_vanish_wherever_they_stand_but_in_code():
    text = "<!-- generated: a b.c -->**2**<!-- end --> x<sup>2</sup> `<!-- end -->`"
    code = html.escape("<!-- end -->")
    assert web.rendered(text)[1] == f"<p><strong>2</strong> x<sup>2</sup> <code>{code}</code></p>\n"
    assert web.rendered("<!-- generated: t -->\n| a |\n| - |\n<!-- end -->")[1].count("<tr>") == 1


def test_the_target_simulates_nothing_but_waits_for_all_and_shows_an_extension(toy):
    toy.edit("config/default.yaml", "seed: 1312", "seed: 7")
    alone = toy.snakemake("site")
    assert not alone.jobs and "STALE" in alone.text
    assert "results/toy/README.html" in pages_of(toy.path.resolve() / "site")["index.html"].links
    both = toy.snakemake("site", "all")
    assert "judge_toy" in both.jobs and "STALE" not in both.text
