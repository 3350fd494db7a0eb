const TAGS = ["think", "thinking", "thought", "thoughts", "reasoning", "scratchpad", "seed:think", "mm:think"];
const HARMONY_FINAL = String.raw`(?:<\|end\|>)?(?:<\|start\|>assistant)?<\|channel\|>final.{0,60}?<\|message\|>`;

/** The markers that open and close thinking, in each family of models. */
const MARKS: [opening: string, closing: string][] = [
  ...TAGS.map((tag): [string, string] => [String.raw`<${tag}(?:\s[^<>]{0,100})?>`, String.raw`</${tag}\s?>`]),
  [String.raw`\[THINK\]`, String.raw`\[/THINK\]`],
  ["◁think▷", "◁/think▷"],
  [String.raw`<\|begin_of_thought\|>`, String.raw`<\|end_of_thought\|>`],
  [String.raw`<\|START_THINKING\|>`, String.raw`<\|END_THINKING\|>`],
  [String.raw`<\|channel>thought`, String.raw`<channel\|>`],
  [String.raw`(?:<\|start\|>assistant)?<\|channel\|>(?:analysis|commentary).{0,60}?<\|message\|>`, HARMONY_FINAL],
  // The Harmony format again, from a server that strips its special tokens.
  ["^analysis(?=[^]*assistantfinal)", "assistantfinal"],
  ["^Here is my thought process:", "Here is my response:"],
];
/** The index of the last closing marker, which is an ordinary phrase unless its opening marker came first. */
const NEEDS_OPENING = MARKS.length * 2 - 1;
const ANY_MARK = new RegExp(
  MARKS.flat()
    .map((mark) => `(${mark})`)
    .join("|"),
  "gi",
);
/** Enough for a proposal for 200 patients, which has 201 objects. */
const MOST_OBJECTS = 250;

export interface Words {
  text: string;
  thinking: string | null;
}

function isJsonObject(text: string): boolean {
  try {
    return text.endsWith("}") && typeof JSON.parse(text) === "object";
  } catch {
    return false;
  }
}

/** In a reply that is entirely JSON, a thinking marker can only be text inside a string. */
function isWholeAnswer(text: string): boolean {
  return isJsonObject(
    text
      .trim()
      .replace(/^```\w*/, "")
      .replace(/```$/, "")
      .trim(),
  );
}

/**
 * Takes thinking out of a reply, wherever it stands, so that a discarded draft is never read as the answer. Thinking
 * that is never closed runs to the end. A closing mark alone ends thinking that the prompt's template opened.
 */
export function splitThinking(content: string): Words {
  const whole = content.trimStart();
  if (isWholeAnswer(whole)) return { text: content, thinking: null };
  const [said, thought]: [string[], string[]] = [[], []];
  let open: number | null = null;
  let from = 0;
  for (const match of whole.matchAll(ANY_MARK)) {
    const mark = match.slice(1).findIndex((found) => found !== undefined);
    const isClosing = mark % 2 === 1;
    if (open === null ? mark === NEEDS_OPENING : mark !== open + 1) continue;
    const isFirstClosing = isClosing && thought.length === 0;
    if (isClosing && open === null) thought.push(...said.splice(0));
    (isClosing ? thought : said).push(whole.slice(from, match.index));
    [open, from] = [isClosing ? null : mark, match.index + match[0].length];
    if (isFirstClosing && isWholeAnswer(whole.slice(from))) break;
  }
  if (from === 0) return { text: content, thinking: null };
  (open === null ? said : thought).push(whole.slice(from));
  const text = said.join("").trim();
  return { text: text.replace(/<\|(return|end)\|>$/, ""), thinking: thought.join("\n\n").trim() || null };
}

/** For a server that puts the answer in the thinking field. Only the end can be the answer: the rest may be drafts. */
export function answerEnding(reasoning: string): Words {
  const marked = splitThinking(reasoning);
  const whole = reasoning.trim();
  if (marked.thinking !== null) return whole.endsWith(marked.text) ? marked : { text: "", thinking: whole };
  const start = whole.endsWith("```")
    ? whole.lastIndexOf("```", whole.length - 6)
    : ([...whole.matchAll(/\{\s*"/g)].slice(-MOST_OBJECTS).findLast(({ index }) => isJsonObject(whole.slice(index)))
        ?.index ?? -1);
  return start < 0
    ? { text: "", thinking: whole }
    : { text: whole.slice(start), thinking: whole.slice(0, start).trim() || null };
}
