import type { ModelRequest, Usage } from "./provider";

/** English prose has about 4.5 characters to a token, and figures and other languages have fewer. */
const MOST_CHARACTERS_PER_TOKEN = 6;
const SHORTEST_JUDGED = 2000;

/** Ollama cuts a prompt that outgrows its context, and answers as if it had read it all. */
export function cutPromptWarning({ model, system, messages }: ModelRequest, { input }: Usage): string[] {
  const characters = [...system, ...messages.flatMap(({ parts }) => parts)].reduce(
    (count, part) => count + part.length,
    0,
  );
  if (!input || characters < SHORTEST_JUDGED || input * MOST_CHARACTERS_PER_TOKEN >= characters) return [];
  return [
    `${model} counted far fewer prompt tokens than were sent, so its context is probably too small and it did not read whole prompts. Give it a larger context, and run the batch again.`,
  ];
}
