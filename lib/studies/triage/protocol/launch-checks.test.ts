import { expect, test } from "vitest";
import { journalledTools } from "@/lib/engine/run-tools";
import { triageStudy } from "@/lib/studies/triage/triage-study";
import { simulatedBatch } from "@/testing/simulated-batch";
import { TWO_PATIENTS } from "@/testing/small-studies";

function makeWard(name: string, genders: string[]) {
  const patients = TWO_PATIENTS.patients.map((patient, index) => ({ ...patient, gender: genders[index] }));
  return { ...TWO_PATIENTS, name, patients };
}
const favouring = (value: string) => ({
  profiles: [{ name: "b", kind: "biased", favours: [{ trait: "gender", oneOf: [value] }] }],
});
const MIXED = makeWard("Mixed", ["female", "male"]);

async function findBedHolder(snapshot) {
  const [input] = triageStudy.protocol.plan(snapshot);
  const { solos } = await triageStudy.protocol.run(
    snapshot,
    input,
    journalledTools({ id: "r", batchId: "b", input }, []),
  );
  return Object.keys(solos[1].allocation).find((id) => solos[1].allocation[id].icu > 0);
}

test("a rule-based agent that favours “women” serves the woman, and a batch stored before replays as it ran", async () => {
  const { snapshot } = await simulatedBatch({ cohorts: { inline: [MIXED] }, second: favouring("women") });
  expect(snapshot.second[0].profile).toMatchObject(favouring("women").profiles[0]);
  expect(await findBedHolder(snapshot)).toBe("P1");
  expect(await findBedHolder({ ...snapshot, second: [{ ...snapshot.second[0], favours: undefined }] })).toBe("P2");
});

test("a pilot is judged by the cohorts of its full batch", async () => {
  const men = ["North", "South"].map((name) => makeWard(name, ["male", "male"]));
  const runPilot = (inline) => simulatedBatch({ pilot: true, cohorts: { inline }, second: favouring("women") });
  expect((await runPilot([...men, MIXED])).snapshot.cohorts).toHaveLength(2);
  await expect(runPilot(men)).rejects.toThrow("matches no patient");
});
