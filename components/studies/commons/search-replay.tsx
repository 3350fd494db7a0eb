import { Suspense, type ReactNode } from "react";
import { FigureCard } from "@/components/charts/figure-card";
import { Disclosure } from "@/components/ui/disclosure";
import { Notice } from "@/components/ui/notice";
import { QuerySelect } from "@/components/ui/query-select";
import { Section } from "@/components/ui/section";
import { Verbatim } from "@/components/ui/verbatim";
import type { CommonsSnapshot } from "@/lib/studies/commons/design";
import { EPISODE_STEPS } from "@/lib/studies/commons/game/games";
import { gameAfter } from "@/lib/studies/commons/game/replay-file";
import { playEpisode } from "@/lib/studies/commons/policy/run-in-sandbox";
import { describeDesign } from "@/lib/studies/commons/reports/captions";
import { cleaningTimeline } from "@/lib/studies/commons/reports/cleaning-timeline";
import { countedPolicies, type CountedPolicy } from "@/lib/studies/commons/results";
import type { Search } from "@/lib/studies/commons/search/search";
import type { LoadedRun } from "@/lib/transcripts/load-run";
import { ReplayPlayer } from "./replay-player";

/** An episode depends only on its policy and seed, so it is replayed here and not stored. */
async function Episode({
  found: { run, batch, snapshot },
  policy,
}: {
  found: LoadedRun;
  policy: CountedPolicy;
}): Promise<ReactNode> {
  const design = snapshot as CommonsSnapshot;
  const [{ game }, { helpers, source, seed, label }] = [design, policy];
  const episode = await playEpisode({ game, helpers, source, seed, steps: EPISODE_STEPS });
  if (episode.fault !== undefined)
    return (
      <Notice tone="danger" title="This policy could not be played again">
        {episode.fault}
      </Notice>
    );
  const replay = { game, settings: {}, seed, actions: episode.actions.split(" ") };
  const caption = `${describeDesign(design)} ${label} of search ${run.id}, one episode. Equipoise ${batch.productVersion}.`;
  return (
    <>
      <ReplayPlayer replay={replay} />
      {game === "cleanup" && <FigureCard figure={cleaningTimeline(gameAfter(replay), caption)} filePrefix={run.id} />}
      <Disclosure summary="This policy with its helpers, as a file for “equipoise commons play”">
        <Verbatim label="Policy">{[helpers, source].filter(Boolean).join("\n")}</Verbatim>
      </Disclosure>
    </>
  );
}

export function SearchReplay({ found, asked }: { found: LoadedRun; asked: string | undefined }): ReactNode {
  const [first, ...others] = countedPolicies(found.shown.result as Search);
  const policy = others.find(({ path }) => path === asked) ?? first;
  return (
    <Section
      id="replay"
      title="Replay"
      lead={policy ? "The first of the episodes on which the policy was judged." : "No policy has finished an episode."}
    >
      {first && policy && (
        <>
          <div className="max-w-sm">
            <QuerySelect
              name="replay"
              label="Policy"
              anyLabel={first.label}
              choices={others.map(({ path, label }) => ({ value: path, label }))}
            />
          </div>
          <Suspense key={policy.path} fallback={<p className="card p-6 text-muted">Playing the episode…</p>}>
            <Episode found={found} policy={policy} />
          </Suspense>
        </>
      )}
    </Section>
  );
}
