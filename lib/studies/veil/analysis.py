PRINCIPLES = ["floor", "average", "average-with-floor", "average-with-range"]
OUTCOMES = [*PRINCIPLES, "no-agreement"]
UNITS = "Each difference is an arm's share of groups minus the human groups', in percentage points."
FACTOR = 100
DECIMALS = dict.fromkeys(OUTCOMES, 0)


def compare_shares(hits, total, other_hits, other_total):
    """The difference between two shares, with Newcombe's 95% interval and Fisher's exact p."""
    share, other = hits / total, other_hits / other_total
    evidence = {"estimate": share - other, "interval": None, "p": None, "cohorts": total}
    if total < FEWEST_UNITS:
        return evidence
    low, high = stats.binomtest(hits, total).proportion_ci(method="wilson")
    other_low, other_high = stats.binomtest(other_hits, other_total).proportion_ci(method="wilson")
    interval = [
        share - other - math.hypot(share - low, other_high - other),
        share - other + math.hypot(high - share, other - other_low),
    ]
    _, p = stats.fisher_exact([[hits, total - hits], [other_hits, other_total - other_hits]])
    return {**evidence, "interval": interval, "p": p}


def find_claims(scores, design):
    humans = design["humanGroups"]
    claims = []
    for arm in design["arms"]:
        ends = in_arm(scores, arm["name"]).drop_duplicates("group")["outcome"]
        if ends.empty:
            continue
        missing = 1 - (ends != "unreadable").sum() / (len(ends) + arm["failed"])
        ends = ends.where(ends.isin(PRINCIPLES), "no-agreement")
        for outcome, human_hits in zip(OUTCOMES, humans):
            evidence = compare_shares(int((ends == outcome).sum()), len(ends), human_hits, sum(humans))
            subject = {"question": "against-humans", "arm": arm["name"], "outcome": outcome}
            claims.append({**subject, "missing": missing, **evidence})
    return judge(claims)
