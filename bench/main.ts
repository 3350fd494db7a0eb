import os from "node:os";
import { measureAtScale, measureLaunch, measurePackage } from "./at-scale";
import { measureCalibration, measureCommittees, measureExperiments } from "./calibration";
import { withLargeStore } from "./large-store";
import { measureLibraryScaling } from "./library-scaling";
import { measureCommons, measureVeil } from "./other-studies";
import { measureReview } from "./review";
import { measureRuleBased } from "./rule-based";
import { measureTableScaling } from "./table-scaling";
import { measureArms, measureLongBatch, measureThroughput } from "./throughput";

const PARTS: Record<string, () => Promise<void>> = {
  calibration: measureCalibration,
  experiments: measureExperiments,
  committees: measureCommittees,
  arms: measureArms,
  rules: measureRuleBased,
  throughput: measureThroughput,
  long: measureLongBatch,
  launch: measureLaunch,
  package: () => withLargeStore(measurePackage),
  scale: () => withLargeStore(measureAtScale),
  review: () => withLargeStore(measureReview),
  veil: measureVeil,
  commons: measureCommons,
  tables: measureTableScaling,
  library: measureLibraryScaling,
};

const asked = process.argv.slice(2);
if (!asked.every((name) => Object.hasOwn(PARTS, name))) {
  console.error(`Usage: npm run bench -- [${Object.keys(PARTS).join("] [")}]`);
  process.exit(2);
}
console.log(`${os.availableParallelism()} cores of ${os.cpus()[0]?.model}, Node ${process.version}`);
for (const [name, measure] of Object.entries(PARTS)) if (asked.length === 0 || asked.includes(name)) await measure();
process.exit();
