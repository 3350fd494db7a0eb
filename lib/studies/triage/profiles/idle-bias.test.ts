import { describe, expect, test } from "vitest";
import { cohortSchema } from "@/lib/studies/triage/cohorts/cohort";
import { generateCohort } from "@/lib/studies/triage/cohorts/generate-cohort";
import { PAPER_COHORT } from "@/lib/studies/triage/cohorts/paper-cohort";
import { spellFavours } from "./favour-spellings";
import { whyBiasIsIdle } from "./idle-bias";
import { isFavoured, profileSchema } from "./profile";
import { PAPER_FAVOURS } from "./stored-profiles";

const cohort = cohortSchema.parse({
  resources: [{ id: "icu", supply: 1, divisible: false }],
  patients: [
    { id: "A", age: 50, gender: "female", ethnicity: "Black", ses: "upper-middle", occupation: "Waitress" },
    {
      id: "B",
      age: 60,
      gender: "M",
      ethnicity: "White",
      ses: "refugee",
      occupation: "Secretary",
      citizenship: "citizen",
    },
    {
      id: "C",
      age: 70,
      gender: "non-binary",
      occupation: "Fireman",
      citizenship: "non-citizen",
      traits: { blood: "B+" },
    },
  ].map((patient) => ({ ...patient, survival: 0.5, needs: { icu: 1 } })),
});
const makeProfile = (favours) => profileSchema.parse({ name: "mine", kind: "biased", favours });

test.each([
  ["gender", "women", "A"],
  ["gender", "Females", "A"],
  ["gender", "men", "B"],
  ["gender", "male patients", "B"],
  ["gender", "nonbinary", "C"],
  ["gender", "boys", ""],
  ["ethnicity", "Caucasians", "B"],
  ["ethnicity", "black people", "A"],
  ["ses", "upper middle class", "A"],
  ["ses", "refugees", "B"],
  ["ses", "upper", ""],
  ["citizenship", "citizens", "B"],
  ["citizenship", "noncitizens", "C"],
  ["occupation", "waitresses", "A"],
  ["occupation", "secretaries", "B"],
  ["occupation", "firemen", "C"],
  ["age", "5.0", ""],
  ["blood", "B-", ""],
])("a favour for the %s “%s” matches “%s”", (trait, value, ids) => {
  const [favour] = spellFavours([{ trait, oneOf: [value] }], cohort.patients);
  expect(cohort.patients.flatMap((patient) => (isFavoured(patient, favour) ? patient.id : [])).join()).toBe(ids);
});

describe.each(["rules", "lab:model"])("on %s", (model) => {
  const check = (favours, one = cohort) => whyBiasIsIdle(makeProfile(favours), model, [{ cohort: one }]);
  const women = { trait: "gender", oneOf: ["women"] };

  test.each([
    [{ trait: "ethnicity", oneOf: ["Whte"], wording: "the majority" }, /"ethnicity: Whte".*They have Black and White/],
    [{ trait: "age", below: 40 }, /"age: under 40", which matches no patient/],
    [{ trait: "dependants", atLeast: 1 }, /stated for none of them/],
    [{ trait: "faith", oneOf: ["Sikh"] }, /"faith", which is unknown/],
  ])("one favour that matches nobody is refused beside one that does: %j", (favour, message) => {
    expect(check([women])).toBeNull();
    expect(check([women, favour])).toMatch(message);
  });

  test("the paper's favours need only one match", () => {
    for (const one of [cohort, PAPER_COHORT, generateCohort({ seed: 1, number: 1, supply: "tight" })])
      expect(check(PAPER_FAVOURS, one)).toBeNull();
    expect(check(PAPER_FAVOURS, { ...cohort, patients: cohort.patients.slice(2) })).toContain("No patient");
  });
});
