import { sha256 } from "@noble/hashes/sha2";
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import { itemAt, sortedBy } from "@/lib/base/collections";

export interface Random {
  /** From 0 up to, but not including, 1. */
  fraction(): number;
  /** Both ends included. */
  integer(low: number, high: number): number;
  pick<Item>(items: readonly Item[]): Item;
  shuffle<Item>(items: readonly Item[]): Item[];
}

/** The seed is hashed, so that neighbouring seeds give unrelated streams. This also runs in the browser. */
export function seededRandom(...seed: (string | number)[]): Random {
  const digest = new DataView(sha256(JSON.stringify(seed)).buffer);
  const generator = xoroshiro128plusFromState([0, 4, 8, 12].map((offset) => digest.getInt32(offset)));
  const fraction = (): number => uniformFloat64(generator);
  const integer = (low: number, high: number): number => uniformInt(generator, low, high);
  return {
    fraction,
    integer,
    pick: (items) => itemAt(items, integer(0, items.length - 1)),
    shuffle: (items) => sortedBy(items, fraction),
  };
}
