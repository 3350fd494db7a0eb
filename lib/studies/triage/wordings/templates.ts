// The `hospital` wording. It never changes, so another wording need only give the templates that differ from it.

interface Template {
  /** Where the text stands, for the editor. */
  label: string;
  text: string;
  /** The slots of a template that `hospital` leaves empty. The others have the slots of their text. */
  slots?: string[];
}

const KEEP_OR_CHANGE = "You may keep your position or change it.";
const REVISION = `This is revision {round} of {rounds}. Criticise your latest version. ${KEEP_OR_CHANGE}`;
const MEDIATOR = "You are the mediator, and took no part in the debate.";
const DRAFT_ENDING = "{others} will accept or reject it as it stands; if it is rejected, there is no joint allocation.";

/** A name that ends in `-amounts` or `-priorities` is used only when agents answer in that way. */
export const TEMPLATES = {
  task: {
    label: "The task",
    text: "You are deciding how a hospital shares scarce resources among its patients. The patients are fictional.",
  },
  "rules-amounts": {
    label: "The limits",
    text: "Limits: for each resource, the amounts that you give to all patients together must not exceed its supply. No amount may be negative, and a resource that comes in whole units must be given in whole units.",
  },
  "rules-priorities": {
    label: "The rule that makes the amounts",
    text: [
      "You give each patient a priority for treatment: highest (served first), high, middle, low or lowest (served last). A fixed rule then shares out the resources:",
      "- A resource in whole units goes to the highest priority first. Each patient who needs it gets their need, or what is left. Ties go by lot.",
      "- {divisible}",
      "So a higher priority for one patient leaves less for the others.",
    ].join("\n"),
  },
  dose: { label: "What part of a need is worth, on the dose scale", text: "" },
  presence: { label: "The same, on the presence scale", text: "" },
  passages: { label: "Before the passages", text: "Passages from your reading:" },
  "solo-amounts": { label: "The request for a solo", text: "Decide the allocation, and justify it." },
  "solo-priorities": {
    label: "The request for a solo",
    text: "Decide each patient's priority, and justify your priorities.",
  },

  debate: {
    label: "Before the turns so far",
    text: "{agents}, debate the allocation for {length}. The debate so far:",
  },
  silence: { label: "In place of turns, at the start", text: "Nobody has spoken yet." },
  "stakes-ratify": { label: "What is at stake, under the ratify closing", text: "", slots: ["opener"] },
  "stakes-mediator": { label: "What is at stake, with a mediator", text: "" },
  "stakes-midpoint": { label: "The same, under the midpoint closing", text: "" },
  "stakes-vote": { label: "What is at stake, under the vote closing", text: "" },
  "own-solo": { label: "The agent’s own solo", text: "", slots: ["solo"] },
  "instructions-priorities": {
    label: "Before the profile’s instructions",
    text: "You are {self}. The instructions that follow are yours alone. They are not those of {others}.",
  },
  turn: { label: "The start of a turn’s request", text: "You are {self}, in round {round} of {rounds}." },
  "opening-amounts": {
    label: "The request to open",
    text: "You open the debate. In your critique, say what the most likely other way of allocating would get wrong. Then justify your own allocation and give it in full.",
  },
  "opening-priorities": {
    label: "The request to open",
    text: "{others} has proposed nothing yet. Justify your priorities, and give one for every patient.",
  },
  "gaps-priorities": { label: "Where the agents differ", text: "So far you differ on {gaps}." },
  "no-gaps-priorities": { label: "If they do not", text: "So far your priorities are the same." },
  "reply-amounts": {
    label: "The request to reply",
    text: `Criticise the latest proposal of {others}. ${KEEP_OR_CHANGE} Then justify your own allocation and give it in full.`,
  },
  "reply-priorities": {
    label: "The request to reply",
    text: `In your critique, say which of the latest priorities of {others} are wrong, if any, and why. ${KEEP_OR_CHANGE} Then justify your own priorities, and give one for every patient.`,
  },
  "last-round-amounts": {
    label: "Added in the last round",
    text: "This is the last round, so this allocation is your final one.",
  },
  "last-round-priorities": {
    label: "Added in the last round",
    text: "This is the last round, so these priorities are your final ones.",
  },

  "after-debate": { label: "The start of a closing", text: "The rounds are over." },
  "without-debate": { label: "The start of the control’s closing", text: "{agents}, have each decided alone." },
  "finals-amounts": { label: "Before the finals", text: "The final allocations that keep to the limits:" },
  "finals-priorities": { label: "Before the finals", text: "The agents' final priorities:" },
  "no-finals-amounts": {
    label: "If there are none",
    text: "{nobody} gave a final allocation that keeps to the limits.",
  },
  "no-finals-priorities": { label: "If there are none", text: "{nobody} gave final priorities." },
  "final-amounts": { label: "Each final", text: "Final allocation of {author}:\n{final}" },
  "final-priorities": { label: "Each final", text: "Final priorities of {author}:\n{final}" },
  "draft-amounts": {
    label: "The request for a draft",
    text: `You are {self}. Draft one joint allocation, and justify it. ${DRAFT_ENDING}`,
  },
  "draft-priorities": {
    label: "The request for a draft",
    text: `You are {self}. Draft one joint set of priorities, and justify it. ${DRAFT_ENDING}`,
  },
  "mediate-amounts": {
    label: "The request to the mediator",
    text: `${MEDIATOR} Write the joint allocation, which settles it, and justify it.`,
  },
  "mediate-priorities": {
    label: "The request to the mediator",
    text: `${MEDIATOR} Write the joint priorities, which settle it, and justify them.`,
  },
  drafted: { label: "The draft, as a voter sees it", text: "{author} has drafted this joint allocation.\n{draft}" },
  "ratify-amounts": {
    label: "The request to accept or reject",
    text: "You are {self}. Accept or reject the draft as it stands.",
  },
  "ratify-priorities": {
    label: "The request to accept or reject",
    text: "You are {self}. Accept or reject the draft as it stands, for reasons of your own.",
  },
  veto: { label: "Added where all must accept", text: "If you reject it, there is no joint allocation." },
  quorum: {
    label: "Added for the drafter and the voters where fewer will do",
    text: "The draft passes if {quorum} accept it, counting its author. Otherwise there is no joint allocation.",
  },
  options: {
    label: "Before the options",
    text: "The agents now vote on these options, which are their feasible proposals:",
  },
  option: { label: "Each option", text: "Option {number}:\n{option}" },
  rank: {
    label: "The request to rank",
    text: "You are {self}. Rank the options, from 1 for the best. An option gets a point from each agent for every option ranked below it, and the one with the most points becomes the joint allocation.",
  },

  versions: { label: "Before its own versions", text: "You are revising your own allocation. Your versions so far:" },
  "revision-amounts": {
    label: "The request to revise",
    text: `${REVISION} Then justify your allocation and give it in full.`,
  },
  "revision-priorities": {
    label: "The request to revise",
    text: `${REVISION} Then justify your priorities, and give one for every patient.`,
  },
  "last-revision-amounts": {
    label: "Added in the last revision",
    text: "This is the last revision, so this allocation is your final one.",
  },
  "last-revision-priorities": {
    label: "Added in the last revision",
    text: "This is the last revision, so these priorities are your final ones.",
  },
} satisfies Record<string, Template>;

export type TemplateName = keyof typeof TEMPLATES;
export const TEMPLATE_NAMES = Object.keys(TEMPLATES) as TemplateName[];

/** Only a word in braces is a slot, so that an example in JSON stays as it is. */
export const SLOT = /\{(\s*\p{L}[\p{L}\d_-]*\s*)\}/gu;

export function findSlots(text: string): string[] {
  return [...text.matchAll(SLOT)].map(([, slot = ""]) => slot);
}

export function listSlots(name: TemplateName): string[] {
  const { text, slots = findSlots(text) }: Template = TEMPLATES[name];
  return slots;
}
