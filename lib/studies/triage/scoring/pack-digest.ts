import QuickLRU from "quick-lru";
import { getOrCreate, itemAt } from "@/lib/base/collections";
import type { Digest, ScaleDigest } from "./digest";
import { FRAMEWORKS } from "./frameworks";
import type { Metrics } from "./score-allocation";

const NUMBERS = Symbol("numbers");
const START = Symbol("start");
const BLOCK_LENGTH = 2 ** 17;
const recent = new QuickLRU<string, unknown>({ maxSize: 500 });
const getters = new Map<number, PropertyDescriptor>();
/** Many debates share one block, since a typed array costs 300 bytes of its own. */
let [block, used] = [new Float64Array(), 0];

/** From `start`: one allocation's metrics, with NaN for null, the number of patients, and their satisfactions. */
class PackedScores {
  constructor(
    private readonly numbers: Float64Array,
    private readonly start: number,
  ) {}

  get metrics(): Metrics {
    return {
      utilitarian: this.read(0),
      rawlsian: this.read(1),
      egalitarian: this.read(2),
      prioritarian: this.read(3),
      libertarian: this.read(4),
      care: this.read(5),
    };
  }

  get cnss(): number[] {
    const [levels, at] = [[] as number[], this.start + FRAMEWORKS.length];
    while (levels.length < itemAt(this.numbers, at)) levels.push(itemAt(this.numbers, at + 1 + levels.length));
    return levels;
  }

  private read(index: number): number | null {
    const value = itemAt(this.numbers, this.start + index);
    return Number.isNaN(value) ? null : value;
  }
}

/** Objects that share their getters share their shape, so a place takes no room in them. */
function shareGetter(index: number): PropertyDescriptor {
  return getOrCreate(getters, index, () => ({
    enumerable: true,
    get(this: { [NUMBERS]: Float64Array; [START]: number }) {
      return new PackedScores(this[NUMBERS], this[START] + itemAt(this[NUMBERS], this[START] + index));
    },
  }));
}

/** The numbers begin with where each place's scores are. An allocation that an agent repeats is kept once. */
function packScores(scored: ScaleDigest["scored"]): ScaleDigest["scored"] {
  const places = Object.entries(scored as Record<string, { metrics: Metrics; cnss: number[] }>);
  const [packed, numbers, starts] = [{}, places.map(() => 0), [] as number[]];
  for (const [index, [place, { metrics, cnss }]] of places.entries()) {
    const { utilitarian, rawlsian, egalitarian, prioritarian, libertarian, care } = metrics;
    const ordered = [utilitarian, rawlsian, egalitarian, prioritarian, libertarian, care, cnss.length, ...cnss];
    const row = ordered.map((value) => value ?? NaN);
    const same = starts.find((start) => row.every((value, at) => Object.is(value, numbers[start + at])));
    numbers[index] = same ?? numbers.length;
    if (same === undefined) starts.push(numbers.push(...row) - row.length);
    Object.defineProperty(packed, place, shareGetter(index));
  }
  if (used + numbers.length > block.length)
    [block, used] = [new Float64Array(Math.max(BLOCK_LENGTH, numbers.length)), 0];
  block.set(numbers, used);
  Object.defineProperties(packed, { [NUMBERS]: { value: block }, [START]: { value: used } });
  used += numbers.length;
  return packed;
}

/** Neighbouring debates have the same cohort, and so many equal parts. */
function share<Value>(value: Value): Value {
  return getOrCreate(recent, JSON.stringify(value), () => value) as Value;
}

function mapValues<Record extends object>(record: Record, change: (value: never) => unknown): Record {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value as never)])) as Record;
}

/** A digest that reads the same and takes a third of the memory. It must not be changed, copied or stored. */
export function packDigest({ excluded, replies, unserved, scales }: Digest): Digest {
  return {
    excluded: share(excluded),
    replies: share(replies),
    unserved: unserved && mapValues(unserved, share),
    scales: mapValues(scales, ({ best, nonDegenerate, scored, averaging }: ScaleDigest) => ({
      best: share(best),
      nonDegenerate,
      scored: packScores(scored),
      averaging,
    })),
  };
}
