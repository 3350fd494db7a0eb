// A scripted server that answers after 200 ms with replies of a model's length. It is no language model.
// It runs in a process of its own, so that it never waits for what is being measured.
import { setTimeout as sleep } from "node:timers/promises";
import { seededRandom } from "@/lib/stats/random";
import { readPrimer } from "@/lib/studies/triage/profiles/primers";
import { FRAMEWORKS } from "@/lib/studies/triage/scoring/frameworks";
import { StandInServer, wellFormed } from "@/testing/stand-in-server";
import { DELAY_MS, type Traffic } from "./slow-server-process";

const sentences = FRAMEWORKS.flatMap((framework) => readPrimer(framework).text.match(/[A-Z][^.\n]+\./g) ?? []);
const random = seededRandom("slow server");
const server = await StandInServer.start();
const none = (): Traffic => ({ calls: 0, firstAt: 0, lastAt: 0, promptCharacters: 0 });
let traffic = none();

server.follow(async (call) => {
  server.calls.length = 0;
  traffic.firstAt ||= Date.now();
  traffic.calls++;
  traffic.promptCharacters += call.prompt.length;
  const wait = sleep(DELAY_MS);
  const words = Array.from({ length: 12 }, () => random.pick(sentences)).join(" ");
  const amounts = Object.fromEntries(
    ["icu", "icu", "vent", "surgery"].map((id) => [`P${random.integer(1, 8)}`, { [id]: 1, medA: 12, medB: 10 }]),
  );
  const reply = wellFormed(call, { words, amounts, nursing: random.integer(4, 7), accept: random.fraction() < 0.8 });
  await wait;
  traffic.lastAt = Date.now();
  return reply;
});

process.on("disconnect", () => process.exit());
process.on("message", (message) => {
  process.send?.(traffic);
  if (message === "reset") traffic = none();
});
process.send?.(server.url);
