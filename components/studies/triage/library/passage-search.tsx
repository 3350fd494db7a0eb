"use client";

import { useState, type ReactNode } from "react";
import { RetrievalPicker, type ModelSources } from "@/components/launch/model-picker";
import { pickedFrom, pickedName } from "@/components/launch/picked-model";
import type { ActionResult } from "@/components/ui/action-result";
import { FaultList } from "@/components/ui/fault-list";
import { TextField } from "@/components/ui/fields";
import { Link } from "@/components/ui/link";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";
import { formatCount, pluralise } from "@/lib/base/wording";
import { citePassage } from "@/lib/retrieval/citation";
import { BM25, describeRetrieval, roughEmbeddingCalls } from "@/lib/retrieval/retrieval";
import type { SearchResult } from "@/lib/studies/triage/queries/search-collection";
import { PassageText } from "./passage-text";

interface Props extends ModelSources {
  /** The size of the collection's text. */
  bytes: number;
  search(search: unknown): Promise<ActionResult<SearchResult>>;
}

function describeResult({ query, retrieval, searched, calls, found }: SearchResult): string {
  if (found.length === 0 && searched > 0)
    return `No passage has a keyword of “${query}”, so an agent would be given none. Across languages, use embeddings.`;
  const way = `${describeRetrieval(retrieval)}${calls > 0 ? `, in ${pluralise(calls, "call")}` : ""}`;
  const chosen =
    found.length === searched
      ? `An agent would be given the whole collection, ${pluralise(searched, "passage")}, ranked`
      : `The best ${formatCount(found.length)} of ${pluralise(searched, "passage")}`;
  return `${chosen} for “${query}”, by ${way}.`;
}

function FoundPassages({ found }: Pick<SearchResult, "found">): ReactNode {
  return (
    <ol aria-label="Passages found" className="space-y-4">
      {found.map(({ passage, href }, index) => (
        <li key={index} className="card space-y-3 p-5">
          <h3 className="space-x-2 text-sm font-medium">
            <span className="text-muted tabular-nums">{index + 1}</span>
            <Link href={href} className="link">
              {citePassage(passage)}
            </Link>
          </h3>
          <PassageText passage={passage} />
        </li>
      ))}
    </ol>
  );
}

export function PassageSearch({ bytes, search, ...sources }: Props): ReactNode {
  const [query, setQuery] = useState("");
  const [retrieval, setRetrieval] = useState(() => pickedFrom(BM25));
  const [result, setResult] = useState<SearchResult | null>(null);
  const { run, isBusy, faults, faultAt } = useAction();
  return (
    <>
      <form
        inert={!useHydrated()}
        className="card space-y-4 p-5"
        onSubmit={(event) => {
          event.preventDefault();
          setResult(null);
          run(() => search({ query, retrieval: pickedName(retrieval) }), setResult);
        }}
      >
        <TextField
          label="Question or argument"
          type="search"
          value={query}
          fault={faultAt("query")}
          onChange={setQuery}
        />
        <RetrievalPicker value={retrieval} fault={faultAt("retrieval")} onChange={setRetrieval} {...sources} />
        {retrieval.provider !== BM25 && (
          <p className="text-[0.8125rem] text-muted">
            Each search is one call to the model. The first also sends it the whole collection, in about{" "}
            {pluralise(roughEmbeddingCalls(bytes), "call")}, which no later search or batch repeats.
          </p>
        )}
        <FaultList title="The search failed" faults={faults.filter(({ field }) => field === "")} />
        <button type="submit" className="button button-primary" disabled={isBusy}>
          {isBusy ? "Searching…" : "Search"}
        </button>
      </form>
      <p role="status" className="text-sm text-muted">
        {result && describeResult(result)}
      </p>
      {result && result.found.length > 0 && <FoundPassages found={result.found} />}
    </>
  );
}
