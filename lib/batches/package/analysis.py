"""Works out this batch's headline claims from data/scores.csv. Needs pandas and SciPy.

    python analysis.py          a table, to compare with report.html
    python analysis.py --json   every digit, to compare with claims.json
"""

import json
import math
import sys
from pathlib import Path

import pandas as pd
from scipy import stats

FEWEST_UNITS = 10  # With fewer independent units there is no interval and no test.
SAME_WITHIN = 0.01  # A difference whose whole interval is this close to 0 counts as none.
MOST_MISSING = 0.1  # A comparison that lacks more of its values gets no verdict.


def test_mean(values, missing, limit=math.inf):
    """The mean of independent values, with its 95% t interval and two-sided p against 0."""
    n = len(values)
    mean = float(values.mean()) if n else None
    evidence = {"estimate": mean, "interval": None, "p": None, "cohorts": n, "missing": missing}
    if n < FEWEST_UNITS:
        return evidence
    if values.std() < 1e-12:
        # Equal values have no t, so they get the sign test.
        return {**evidence, "interval": [mean, mean], "p": 1 if abs(mean) < 1e-12 else 2 * 0.5**n}
    reach = stats.t.ppf(0.975, n - 1) * values.sem()
    interval = [max(-limit, mean - reach), min(limit, mean + reach)]
    return {**evidence, "interval": interval, "p": stats.ttest_1samp(values, 0).pvalue}


def find_verdict(claim):
    if claim["interval"] is None:
        return "too-few"
    if claim["missing"] > MOST_MISSING + 1e-12:
        return "unclear"
    if all(abs(end) <= SAME_WITHIN for end in claim["interval"]):
        return "same"
    if claim["adjustedP"] >= 0.05:
        return "unclear"
    return "higher" if claim["estimate"] > 0 else "lower"


def judge(family):
    """Adds Holm's adjusted p and the verdict. A primary outcome is adjusted apart from the rest."""
    for claim in family:
        claim["adjustedP"] = None
    for is_primary in (True, False):
        tests = [claim for claim in family if claim["p"] is not None and claim.get("primary", False) == is_primary]
        highest = 0
        for rank, claim in enumerate(sorted(tests, key=lambda claim: claim["p"])):
            claim["adjustedP"] = highest = max(highest, min(1, claim["p"] * (len(tests) - rank)))
    return [{**claim, "verdict": find_verdict(claim)} for claim in family]


def in_arm(rows, name):
    """The CSV puts an apostrophe before a name that a spreadsheet would run as a formula."""
    return rows[rows["arm"].str.lstrip("'") == name.lstrip("'")]


# STUDY


def describe(claim):
    def write(value):
        return f"{value * FACTOR:+.{DECIMALS[claim['outcome']]}f}"

    subject = [claim.get(key) for key in ("question", "arm", "factor", "level", "outcome", "seat")] + [claim.get("primary") and "primary"]
    return {
        "claim": ", ".join(filter(None, subject)),
        "difference": "" if claim["estimate"] is None else write(claim["estimate"]),
        "95% interval": " to ".join(map(write, claim["interval"] or [])),
        "n": claim["cohorts"],
        "p": "" if claim["p"] is None else f"{claim['p']:.3f}",
        "adjusted p": "" if claim["p"] is None else f"{claim['adjustedP']:.3f}",
        "verdict": claim["verdict"],
    }


if __name__ == "__main__":
    data = Path(__file__).resolve().parent / "data"
    scores = pd.read_csv(
        data / "scores.csv",
        encoding="utf-8-sig",
        dtype={"cohortId": str, "arm": str},
        keep_default_na=False,
        na_values=[""],
        low_memory=False,
    )
    claims = find_claims(scores, json.loads((data / "design.json").read_text("utf-8"))) if len(scores) else []
    if "--json" in sys.argv:
        print(json.dumps(claims))
    elif claims:
        print(f"{UNITS}\n\n{pd.DataFrame(map(describe, claims)).to_string(index=False)}")
    else:
        print("This batch has nothing to compare.")
