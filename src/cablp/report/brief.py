"""The plain sentences that open a card: what was run, the verdict, and what that is worth."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from cablp.audit.findings import MEANINGS, RATE
from cablp.audit.formatting import number, trials

Record = Mapping[str, Any]
_SCOPES = {
    "inside": "inside the proof's hypotheses",
    "outside": "outside the proof's hypotheses",
    "unknown": "where the hypotheses can't be confirmed",
}
_OUTCOMES = {"holds": "holds", "fails": "fails", "vacuous": "is vacuous", "inconclusive": "is open"}


def role(check: Record) -> str:
    """The check's role as tables print it."""
    if check["control"]:
        return "control" if check.get("plants_fault", True) else "false claim"
    return "built in" if check.get("built_in") else str(check["role"])


def outcome(check: Record) -> str:
    """The check's outcome as tables print it."""
    return "mismatch" if check.get("excuse") == "mismatch" else str(check["outcome"])


def deciding_check(summary: Record) -> Record | None:
    """The check that decided the verdict. Summaries of the first two releases name none."""
    return next((c for c in summary["checks"] if c["name"] == summary.get("decided_by")), None)


def unequal_parts(summary: Record) -> list[Record]:
    """The check that decided each part of the statement, if the parts' verdicts differ."""
    differ = len(set(summary.get("parts", {}).values())) > 1
    names = summary.get("parts_decided_by", {}).values() if differ else ()
    return [check for check in summary["checks"] if check["name"] in names]


def own_slack(summary: Record) -> Record | None:
    """The statement's slack: its number `own_slack`, or else that of the deciding check.

    A rate has none, so if one decides, the slack is that of the explicit bound.
    """
    check, parts = deciding_check(summary), unequal_parts(summary)
    if check in parts:
        check = next((each for each in (check, *parts) if each and each["slack"]), None)
    if not check or check["control"] or not check["slack"]:
        return None
    found: Record = summary["numbers"].get("own_slack", check["slack"])
    return check["slack"] if check["outcome"] == "fails" or not found["value"] else found


def edited(summary: Record) -> list[Record]:
    """The formulas that a config has entered, and that differ from ours."""
    return [formula for formula in summary.get("entered", ()) if formula["differs"]]


def edited_names(summary: Record) -> str:
    """The names of the entered formulas that differ from ours, or "" if there are none."""
    return ", ".join(formula["name"] for formula in edited(summary))


def what_was_run(summary: Record) -> Iterator[str]:
    """The runs behind the verdict: what each does, the rewards, the sizes and the trials."""
    if (deciding := deciding_check(summary)) and deciding.get("searched"):
        yield "The instances that the hypotheses allow were searched for the worst case."
        return
    if not (runs := (summary.get("opening") or {}).get("runs")):
        yield summary["about"]
        return
    yield runs["words"]
    for name, description in runs["rewards"].items():
        yield f"The reward family “{name}”: {description[:1].lower()}{description[1:]}"
    sizes = f"{runs['sizes']}, and " if runs["sizes"] else ""
    yield f"The deciding runs have {sizes}{trials(runs['trials'])} of each setting."


def decision(summary: Record) -> Iterator[str]:
    """What the verdict means, and the check or the part that decided it."""
    deciding = deciding_check(summary)
    meaning, by_a_part = MEANINGS[summary["verdict"]], deciding in unequal_parts(summary)
    yield f"For its weakest part, {meaning}." if by_a_part else f"That is, {meaning}."
    if not deciding:
        return
    if deciding["control"]:
        yield f"The control “{deciding['about']}” holds, so at these sizes its check has no power."
    elif by_a_part:
        yield f"That part is {deciding['part']}, and gives the whole statement its verdict."
    else:
        yield f"The check that decided it: {_judged(deciding)}"
    if deciding.get("excuse") == "mismatch":
        yield "That is a mismatch between an entered formula and ours, and refutes neither."
    if RATE in summary.get("parts", {}) and summary["verdict"] != "violated":
        yield "No finite run can establish a rate, so a rate is at best consistent."


def _judged(check: Record) -> str:
    found = f"“{check['about']}” {_OUTCOMES[check['outcome']]}"
    if check.get("searched"):
        return f"{found}."
    return f"{found}, judged on {trials(check['trials'])} {_SCOPES[check['scope']]}."


def worth(summary: Record) -> Iterator[str]:
    """How far the verdict goes."""
    deciding, statement = deciding_check(summary), summary["statement"]
    if noises := summary.get("noises"):
        yield " ".join(_other_noise(noises, (summary.get("opening") or {}).get("runs", {})))
    negative = [formula for formula in edited(summary) if formula.get("negative")]
    for formula in negative:
        yield f"The entered {formula['name']} is negative {formula['negative']}."
    parts = unequal_parts(summary)
    for check in parts:
        part = check["part"]
        opening = f"{part[:1].upper()}{part[1:]} is {summary['parts'][part]}:"
        yield " ".join([opening, _judged(check), *(() if negative else _strength(check, summary))])
    if deciding and not (negative or deciding["control"] or deciding in parts):
        yield from _strength(deciding, summary)
    yield from (_search(check) for check in summary["checks"] if check.get("searched"))
    if planted := [check["outcome"] for check in summary["checks"] if role(check) == "control"]:
        yield f"The checks caught {planted.count('fails')} of {len(planted)} planted faults."
    for hypothesis in statement.get("dropped", ()):
        yield f"The paper also asks for {hypothesis}. No proof uses it, and our runs miss it."
    for check in summary["checks"]:
        told = check is deciding or check in parts or check.get("searched")
        if check["outcome"] == "fails" and not (check["control"] or told):
            yield from _failure(check)
    if names := edited_names(summary):
        yield f"This is a verdict on the entered {names}, with our other formulas."
    elif statement["tag"] == "restated" and not summary.get("entered"):
        yield "This is a verdict on our restatement, not on the formula as it was published."
    elif statement["tag"] == "ours":
        yield "This statement is ours, and is not in the published paper."
    elif statement["tag"] == "text":
        yield "This statement stands in the published prose."


def _other_noise(noises: Mapping[str, list[str]], deciding_runs: Record) -> Iterator[str]:
    """`noises` are the laws that the config has set, for each study that can take one."""
    laws = " or ".join(dict.fromkeys(law for each in noises.values() for law in each))
    yield "This run is outside the proof and the laws, which assume Gaussian noise."
    yield f"The noise is {laws} in {', '.join(study for study in noises if noises[study])}."
    if left := ", ".join(study for study in noises if not noises[study]):
        yield f"It stays Gaussian in {left}, as it does wherever the plays are too many to draw."
    if deciding_runs and not noises.get(deciding_runs["study"]):
        yield "The deciding runs don't have that noise."


def _failure(check: Record) -> Iterator[str]:
    if check.get("excuse") == "mismatch":
        yield f"Mismatch: “{check['about']}” fails, as an entered formula doesn't fit our others."
    elif check["scope"] == "inside" and check["role"] == "sharper":
        yield f"Our sharper claim “{check['about']}” is false. That leaves the verdict as it is."
    elif check["scope"] == "inside":
        yield f"The check “{check['about']}” violates the statement."
    elif check["scope"] == "unknown":
        yield f"Warning: “{check['about']}” isn't so in these runs. That alone refutes nothing."


def _search(check: Record) -> str:
    about = f"“{check['about']}”"
    if not check["measured"]:
        return f"{about} is open: the bound has no value where the search goes."
    tight = ", so no smaller constant would do there" if check["measured"]["value"] == 1 else ""
    least = f"The least slack is {check['measured']['text']}{tight}"
    return f"{least}: {about} ({check['searched']})."


def _strength(check: Record, summary: Record) -> Iterator[str]:
    if check.get("searched"):
        typical = (c for c in summary["checks"] if c["slack"] and role(c) == "statement")
        for other in islice(typical, 1):
            yield f"The typical slack is {other['slack']['text']}, for “{other['about']}”."
        return
    own = summary["numbers"].get("own_slack")
    ours = summary["numbers"].get("slack_from_our_constant")
    has_own = own and check["slack"] and own is own_slack(summary)
    if has_own:
        yield f"The slack is {own['text']}: {own['about'][:1].lower()}{own['about'][1:]}."
    elif check["slack"] and check["outcome"] != "vacuous":
        slack = f"The slack is {check['slack']['text']}: the bound is typically that many times "
        slack += "what was measured."
        if ours and check["headline"] and "recovery_constant" not in edited_names(summary):
            slack += f" A factor of {ours['text']} of it comes from C₀, a constant that the paper "
            slack += "leaves open and we derived."
        yield slack
    # A search says better how much smaller a bound could be.
    searched = any(other.get("searched") for other in summary["checks"])
    if check["headroom"] and check["outcome"] == "holds" and not (has_own or searched):
        factor = number(check["headroom"])
        yield f"The bound could be {factor} times smaller before this check failed."
    if not check["slack"] and check["measured"] and check["predicted"]:
        measured, predicted = check["measured"]["interval"], check["predicted"]["text"]
        yield f"The check measured {measured}, where the claim is {predicted}."
        yield f"Its rule: {check['rule']}."
    if check["set_aside"]:
        yield f"The bound was vacuous in {trials(check['set_aside'])}, which the check leaves out."
    if check["built_in"]:
        yield "That is imposed by the set-up, and so is no evidence."
