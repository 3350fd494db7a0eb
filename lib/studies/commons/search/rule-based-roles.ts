import { itemAt } from "@/lib/base/collections";
import { formatList } from "@/lib/base/wording";
import { answeredByRule } from "@/lib/study-kit/ask-with-repairs";
import { startingPipeline } from "./pipeline";
import { TEMPLATES, type TemplateSettings } from "./policy-templates";
import { listPipelines, type Roles, type SearchSetup } from "./search";

/** The prompt of a rule-based synthesiser is its settings, a line for each. */
function buildPrompt(settings: TemplateSettings): string {
  return Object.entries(settings)
    .map(([name, value]) => `${name} = ${value}\n`)
    .join("");
}

function settingsIn(prompt: string): TemplateSettings {
  return Object.fromEntries(
    [...prompt.matchAll(/^(\w+) = (\d+)$/gm)].map(([, name = "", value]) => [name, Number(value)]),
  );
}

/** The synthesiser fills a template. The researcher draws its settings at random for half its budget, and then tries the neighbours of the best. */
export function ruleBasedRoles(setup: SearchSetup): Roles {
  const { options, source } = TEMPLATES[setup.game];
  const all = Object.entries(options).reduce<TemplateSettings[]>(
    (partial, [name, { values }]) =>
      partial.flatMap((settings) => values.map((value) => ({ ...settings, [name]: value }))),
    [{}],
  );
  return {
    startingPipeline: { ...startingPipeline(setup), prompt: buildPrompt(itemAt(all, 0)) },
    readsFeedback: false,
    write: (_path, { prompt }) => answeredByRule(`${prompt.replace(/^(.+)$/gm, "const $1;")}\n${source}`),
    propose(path, search) {
      const [kept, tried] = [settingsIn(search.kept.prompt), listPipelines(search).map((one) => one.tried.prompt)];
      const changesIn = (settings: TemplateSettings): string[] =>
        Object.keys(settings).filter((name) => settings[name] !== kept[name]);
      const untried = all.filter((settings) => !tried.includes(buildPrompt(settings)));
      const isExploring = search.experiments.length <= setup.experiments / 2 || search.kept === search.start;
      const neighbours = isExploring ? [] : untried.filter((settings) => changesIn(settings).length === 1);
      const choices =
        [neighbours, untried, all.filter((settings) => changesIn(settings).length > 0)].find(
          ({ length }) => length > 0,
        ) ?? [];
      const next = setup.tools.random(path).pick(choices);
      const changes = formatList(changesIn(next).map((name) => `${name} from ${kept[name]} to ${next[name]}`));
      return answeredByRule({
        reason: `${neighbours.length > 0 ? "A neighbour of the best so far" : "A draw from the template’s settings"}: ${changes}.`,
        part: "prompt",
        content: buildPrompt(next),
      });
    },
    label(_path, { prompt }) {
      const { cleaners = 0, shift = 0 } = settingsIn(prompt);
      const teaches = cleaners > 0 && shift > 0;
      return answeredByRule({ teaches, lines: teaches ? [`shift = ${shift}`] : [] });
    },
  };
}
