FRAMEWORKS = ["utilitarian", "rawlsian", "egalitarian", "prioritarian", "libertarian", "care"]
SCORES = {"floor": "floor", **{name: f"{name}Share" for name in FRAMEWORKS}}
UNITS = "Differences are in points of the best possible, over cohorts. The floor is the weakest score."
FACTOR = 100
DECIMALS = dict.fromkeys([*SCORES, "agreement"], 1)


def find_results(rows, closing, stage):
    """Each debate's scores on one side: those of its joint allocation; without one, the mean of the
    feasible finals; and without those, the mean of each agent's latest feasible allocation."""
    turns = rows[rows["stage"].isin(["solo", stage])].sort_values("round", na_position="first")
    finals = turns.groupby(["debate", "speaker"]).tail(1)
    latest = turns[turns["excluded"].isna()].groupby(["debate", "speaker"]).tail(1)
    chosen = rows.iloc[:0]
    for candidates in (rows[rows["stage"] == closing], finals, latest):
        usable = candidates[candidates["excluded"].isna() & ~candidates["debate"].isin(chosen["debate"])]
        chosen = pd.concat([chosen, usable]) if len(chosen) else usable
    return chosen.groupby("debate")[list(SCORES.values())].mean()


def find_claims(scores, design):
    rows = scores[scores["twin"].isna()]  # A twin debate counts only in the audit.
    usable = rows[rows["excluded"].isna()]
    cohort_of = rows.groupby("debate")["cohortId"].first()
    finished_share = len(cohort_of) / max(1, len(cohort_of) + design["failedDebates"])

    def compare(left, right, left_out=()):
        """One side minus the other, on the debates that have both, with one difference for each cohort."""
        debates = cohort_of.index.difference(left_out)
        left, right = left.reindex(debates), right.reindex(debates)
        present = min(left.count(), right.count()) / len(debates) if len(debates) else 1
        differences = (left - right).dropna()
        return test_mean(differences.groupby(cohort_of[differences.index]).mean(), 1 - finished_share * present, 1)

    def compare_score(score, other):
        column = SCORES[score]
        # No share exists where the best possible is 0. One that the solver did not find in time counts as missing.
        timed_out = usable["floor"].isna() & (score in ("floor", "rawlsian"))
        no_share = usable.loc[usable[column].isna() & ~timed_out, "debate"].unique()
        evidence = compare(result[column], other[column], no_share)
        return {"outcome": score, "primary": score == design["primary"], **evidence}

    def agreed(stage):
        return rows[rows["stage"] == stage].set_index("debate")["excluded"].isna().astype(float)

    result = find_results(rows, "joint", "round")
    effects = []
    if (rows["stage"] == "control").any():
        control = find_results(rows, "control", "reflection")
        effects = [compare_score(score, control) for score in SCORES]
        effects.append({"outcome": "agreement", **compare(agreed("joint"), agreed("control"))})

    solos = usable[usable["stage"] == "solo"].set_index("debate")
    against_solos = [
        {"question": "against-solo", "seat": seat, **compare_score(score, solos[solos["speaker"] == seat])}
        for score in SCORES
        for seat in ("first", "second")
    ]
    return judge([{"question": "debate-effect", **claim} for claim in effects]) + judge(against_solos)
