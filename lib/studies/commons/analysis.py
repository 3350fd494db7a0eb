UNITS = "Each difference is an arm's score on fresh seeds minus the other arm's, over paired searches."
FACTOR = 1
DECIMALS = {"efficiency": 2, "maximin": 1}


def score_arm(fresh, arm, metric):
    """Each search's mean over its fresh syntheses, and the share of the arm's values that is there."""
    rows = in_arm(fresh, arm["name"])
    syntheses = rows.groupby(["number", "synthesis"])[metric].mean()
    searches = rows["number"].nunique()
    finished = searches / (searches + arm["failed"]) if arm["failed"] else 1
    return syntheses.groupby("number").mean(), finished * (syntheses.notna().mean() if searches else 1)


def find_claims(scores, design):
    fresh = scores[scores["stage"] == "fresh"]

    def compare(question, pairs):
        claims = []
        for arm, other in pairs:
            for metric in DECIMALS:
                (ours, present), (theirs, other_present) = (score_arm(fresh, one, metric) for one in (arm, other))
                # Searches with the same number play the same episodes, so they are paired.
                evidence = test_mean((ours - theirs).dropna(), 1 - min(present, other_present))
                claims.append({"question": question, "arm": arm["name"], "outcome": metric, **evidence})
        return judge(claims)

    def find_arms(**wanted):
        return [arm for arm in design["arms"] if wanted.items() <= arm.items()]

    objectives = zip(find_arms(reach="all", objective="maximin"), find_arms(reach="all", objective="efficiency"))
    searched = [(arm, other) for other in find_arms(reach="nothing") for arm in design["arms"] if arm["objective"]]
    return compare("objective", objectives) + compare("against-untouched", searched)
