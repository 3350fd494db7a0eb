import { once } from "node:events";
import readline from "node:readline";
import { Writable } from "node:stream";
import { emailSchema, newAccountSchema } from "@/lib/access/account-fields";
import { InputError } from "@/lib/base/input-error";
import { parseInput } from "@/lib/base/parse-input";
import { withControl } from "./control/with-control";

/** Reads one line from standard input, without echoing it in a terminal. */
async function readHidden(prompt: string): Promise<string> {
  const terminal = process.stdin.isTTY;
  const nowhere = new Writable({ write: (_text, _encoding, done) => done() });
  const lines = readline.createInterface({ input: process.stdin, output: nowhere, terminal });
  if (terminal) process.stderr.write(prompt);
  const [line = ""] = (await Promise.race([once(lines, "line"), once(lines, "close")])) as string[];
  lines.close();
  if (terminal) process.stderr.write("\n");
  return line;
}

export async function admin(given: string, { name }: { name?: string }): Promise<void> {
  const email = parseInput(emailSchema, given);
  const password = await readHidden("New password: ");
  const account = parseInput(newAccountSchema, { email, name: name ?? email.split("@")[0], password });
  if (process.stdin.isTTY && (await readHidden("The same again: ")) !== password)
    throw InputError.at("", "The two passwords differ. Nothing was changed.");
  const isNew = await withControl("admin", (control) => control.appointAdmin(account));
  console.log(isNew ? `${email} can now sign in as an admin.` : `${email} is an admin, with this new password.`);
}
