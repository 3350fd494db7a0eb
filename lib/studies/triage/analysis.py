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


class Arm:
    """The debates of one arm, or of a whole batch that has no arms."""

    def __init__(self, scores, design):
        self.name, self.levels, self.seats = design["name"], design["levels"], design["seats"]
        rows = scores if self.name is None else in_arm(scores, self.name)
        self.rows = rows = rows[rows["twin"].isna()]  # A twin debate counts only in the audit.
        self.usable = rows[rows["excluded"].isna()]
        self.debates = rows.groupby("debate").first()
        self.cohort_of = self.debates["cohortId" if self.name is None else "cohortNumber"]
        self.finished_share = len(self.debates) / (len(self.debates) + design["failedDebates"]) if design["failedDebates"] else 1
        self.result = find_results(rows, "joint", "round")
        self.control = find_results(rows, "control", "reflection")

    def list_scorable(self, score):
        """No share exists where the best possible is 0. One that the solver did not find in time counts as missing."""
        timed_out = self.usable["floor"].isna() & (score in ("floor", "rawlsian"))
        return self.debates.index.difference(self.usable.loc[self.usable[SCORES[score]].isna() & ~timed_out, "debate"])

    def find_missing(self, *sides):
        return 1 - self.finished_share * min(side.count() / len(side) if len(side) else 1 for side in sides)

    def compare(self, left, right, debates):
        """One side minus the other, on the debates that have both, with one difference for each cohort."""
        left, right = left.reindex(debates), right.reindex(debates)
        differences = (left - right).dropna()
        evidence = test_mean(differences.groupby(self.cohort_of[differences.index]).mean(), self.find_missing(left, right), 1)
        return {**({"arm": self.name} if self.name else {}), **evidence}

    def compare_score(self, score, other, primary):
        evidence = self.compare(self.result[SCORES[score]], other[SCORES[score]], self.list_scorable(score))
        return {"outcome": score, "primary": score == primary, **evidence}

    def claim_effects(self, primary):
        def agreed(stage):
            return self.rows[self.rows["stage"] == stage].set_index("debate")["excluded"].isna().astype(float)

        claims = [self.compare_score(score, self.control, primary) for score in SCORES]
        claims.append({"outcome": "agreement", **self.compare(agreed("joint"), agreed("control"), self.debates.index)})
        return [{"question": "debate-effect", **claim} for claim in claims]

    def claim_against_solos(self, primary):
        solos = self.usable[self.usable["stage"] == "solo"].set_index("debate")
        return [
            {"question": "against-solo", "seat": seat, **self.compare_score(score, solos[solos["speaker"] == seat], primary)}
            for score in SCORES
            for seat in self.seats
        ]

    def average(self, question, score, by_pairing):
        """The mean for each cohort and pairing, and the share that is missing."""
        values = self.result[SCORES[score]] - (0 if question == "factor" else self.control[SCORES[score]])
        values = values.reindex(self.list_scorable(score))
        keys = [self.cohort_of] + [self.debates[seat] for seat in self.seats if by_pairing]
        return values.groupby([key[values.index] for key in keys]).mean(), self.find_missing(values)


def compare_levels(question, score, factor, ours, theirs):
    """Arms that differ only in one factor are paired, and the pairs are averaged within each cohort."""
    # Committees have different profiles, so their pairings cannot be matched.
    sides = [[arm.average(question, score, factor != "seats") for arm in arms] for arms in (ours, theirs)]
    gaps = [(left - right).dropna().groupby(level=0).mean() for (left, _), (right, _) in zip(*sides)]
    missing = max(sum(share for _, share in side) / len(side) for side in sides)
    return test_mean(pd.concat(gaps).groupby(level=0).mean(), missing, 1 if question == "factor" else 2)


def claim_factors(arms, design):
    claims = []
    for question in ["factor", "factor-effect"] if design["hasControl"] else ["factor"]:
        for score in [design["primary"]] if design["primary"] else SCORES:
            for factor, first in arms[0].levels.items():
                at = {}
                for arm in arms:
                    at.setdefault(arm.levels[factor], []).append(arm)
                for level in list(at)[1:]:
                    subject = {"question": question, "outcome": score, "factor": factor, "level": level}
                    claims.append({**subject, **compare_levels(question, score, factor, at[level], at[first])})
    return claims


def find_claims(scores, design):
    arms = [Arm(scores, arm) for arm in design["arms"]]
    effects = [claim for arm in arms if design["hasControl"] for claim in arm.claim_effects(design["primary"])]
    against_solos = [claim for arm in arms for claim in arm.claim_against_solos(design["primary"])]
    return judge(claim_factors(arms, design)) + judge(effects) + judge(against_solos)
