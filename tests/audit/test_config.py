import re
import tomllib
from pathlib import Path

import pytest
from contents import PUBLISHED
from hypothesis import given, settings
from hypothesis import strategies as st

from cablp.audit.errors import UserError
from cablp.workflow.config import merge, resolve
from cablp.workflow.machine import cgroup_limits
from cablp.workflow.plan import run_name
from cablp.workflow.values import checked, whole
from cablp.workflow.yaml_files import read_override, read_yaml

ROOT = Path(__file__).parents[2]
DEFAULTS = read_yaml(ROOT / "config/default.yaml")


def load(changes):
    return resolve(merge([DEFAULTS, {"only": "projection"}, changes]))


def tilted(**changes):
    return {"experiments": {"projection": {"tilted": changes}}}


@pytest.mark.parametrize("preset", ["default", "quick", "full"])
def test_our_configs_load(preset):
    changes = read_yaml(ROOT / f"config/{preset}.yaml")
    config = load({**changes, "only": list(PUBLISHED)})
    assert (config.preset, set(config.experiments)) == (preset, set(PUBLISHED))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("number", ["1e4", "1.0e4", "10_000", "'10000'", "010000", "[1E+4]"])
def test_people_get_what_they_meant(tmp_path, number, encoding):
    text = f"experiments:\r\n  projection:\r\n    tilted: {{d: {number}}}  # é\r\n"
    (tmp_path / "mine.yaml").write_bytes(text.encode(encoding))
    cells = load(read_yaml(tmp_path / "mine.yaml")).experiments["projection"].sweeps["tilted"].cells
    assert {(cell["d"], type(cell["d"])) for cell in cells} == {(10_000, int)}


def test_a_large_count_is_exact():
    assert checked(whole(), read_override("n=1e40")["n"]) == 10**40


@pytest.mark.parametrize("merged", ["", "<<: {preset: quick}"])
def test_a_key_given_twice_is_refused(tmp_path, merged):
    (tmp_path / "mine.yaml").write_text(f"seed: 1\nseed: 2\n{merged}")
    with pytest.raises(UserError, match=r"seed is given twice \(line 2\)"):
        read_yaml(tmp_path / "mine.yaml")


@pytest.mark.parametrize(
    "text",
    [
        "only: null\nexperiments: {projection: {tilted: {d: 7, trials: 3}}}",
        "only: ~\nrules:\neverywhere: &few {trials: 3}\nexperiments:\n"
        "  projection:\n    tilted: {<<: [*few, {d: 5}], d: 7}",
        '{\n\t"only": null,\n\t"experiments": {\n\t\t"projection": {"tilted": {\n'
        '\t\t\t"d":\t7,\n\t\t\t"trials": 3\n\t\t}}\n\t}\n}\n',
    ],
)
def test_null_merges_and_tabs_mean_what_they_say(tmp_path, text):
    (tmp_path / "mine.yaml").write_text(text)
    config = load(read_yaml(tmp_path / "mine.yaml"))
    sweep = config.experiments["projection"].sweeps["tilted"]
    assert (sweep.grid["d"], sweep.trials) == ([7], 3)
    assert set(config.experiments) == set(PUBLISHED)


@pytest.mark.parametrize("key", sorted(DEFAULTS.keys() - {"only"}))
def test_a_key_that_is_left_empty_means_the_default(key):
    assert load({key: None}) == load({key: ""}) == load({})


def test_the_order_of_a_list_changes_nothing():
    rewards = ["peaks", "quadratic", "bump", "logistic"]
    forwards, backwards = (load(tilted(d=[30, 5][::way], reward=rewards[::way])) for way in (1, -1))
    assert forwards == backwards
    grid = forwards.experiments["projection"].sweeps["tilted"].grid
    assert (grid["d"], grid["reward"]) == ([5, 30], ["logistic", "quadratic", "bump", "peaks"])


@pytest.mark.parametrize(
    ("line", "file"),
    [
        ("0::/slurm/job/step", "slurm/job/memory.max"),
        ("4:memory:/slurm/job/step", "memory/slurm/job/memory.limit_in_bytes"),
    ],
)
def test_a_limit_on_a_nested_control_group_is_found(tmp_path, line, file):
    files = {"proc/self/cgroup": f"3:cpu:/\n{line}", "sys/fs/cgroup/memory.max": "max"}
    for name, text in (files | {f"sys/fs/cgroup/{file}": "4096\n"}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert list(cgroup_limits(tmp_path)) == [4096]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"sead": 1}, "no config key sead. Did you mean 'seed'"),
        ({"experiments": {"projektion": {}}}, "Did you mean 'projection'"),
        ({"format": 2}, "needs a later release"),
        ({"rules": {"confidence": 95}}, "rules.confidence must be below 1"),
        (
            {"everywhere": {"reward": "bumb"}},
            "everywhere.reward cannot be 'bumb'. Did you mean 'bump'",
        ),
        (tilted(trails=3), "tilted.trails. Did you mean 'trials'"),
        (tilted(trials=0), "tilted.trials must be at least 1"),
        (tilted(trials="1e9"), "tilted.trials must be at most"),
        (tilted(d="1,000"), "tilted.d must be a whole number"),
        (tilted(d=[5, 2.5]), "tilted.d must be a whole number such as 20 or 1e6, not 2.5"),
        (tilted(d="1e999999999"), "tilted.d must be at most"),
        (tilted(least_error="nan"), "tilted.least_error must be a finite number"),
        (tilted(least_error="0,1"), "tilted.least_error must be a number such as 0.1, not '0,1'"),
        ({"experiments": {"projection": 3}}, "experiments.projection must hold `key: value`"),
        (tilted(d=[]), "tilted.d needs at least one value"),
        (tilted(d=2, k=3), "k must be at most d = 2"),
    ],
)
def test_mistakes_are_named(changes, message):
    with pytest.raises(UserError, match=message):
        load(changes)


KEYS = st.sampled_from(
    [*DEFAULTS, *DEFAULTS["rules"], "everywhere", "experiments", "projection", "tilted", "d", "k"]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | KEYS,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(KEYS | st.integers(), inner, max_size=3)
    ),
    max_leaves=6,
)
STUDY_KEYS = st.sampled_from(["d", "k", "trials", "batch", "reward"])


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(
    st.dictionaries(KEYS, VALUES, max_size=2)
    | st.dictionaries(STUDY_KEYS, VALUES, max_size=2).map(lambda changes: tilted(**changes))
)
def test_any_config_loads_or_gets_a_clear_message(changes):
    try:
        config = load(changes)
    except UserError as error:
        assert any(key in str(error) for key in [*changes, "projection"])
    else:
        sweeps = [s for e in config.experiments.values() for s in e.sweeps.values()]
        assert sweeps and all(sweep.cells and sweep.trials >= 1 for sweep in sweeps)


def test_run_names():
    assert run_name([Path("config/quick.yaml")], ["seed=3"]) == "quick-seed-3"
    assert run_name([Path("ma thèse.yaml")], []) == "ma thèse"
    awkward = {run_name([], [pair]) for pair in ("a=../{x}", "a=../[x]", "a=" + "x" * 300)}
    assert len(awkward) == 3
    assert all(re.fullmatch(r"[\w.-]{1,70}", name) for name in awkward)


def test_the_conda_environment_is_in_step_with_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wanted = {*project["project"]["dependencies"]}
    wanted |= {*project["project"]["optional-dependencies"]["workflow"]}
    wanted |= {n for n in project["dependency-groups"]["dev"] if n.startswith(("pytest", "hypo"))}
    python, *conda, _, pip = read_yaml(ROOT / "environment.yml")["dependencies"]
    listed = {re.sub("-base|-core", "", name) for name in [*conda, *pip["pip"]]}
    assert listed == wanted | {"-e ."}
    assert python.startswith("python" + project["project"]["requires-python"])
