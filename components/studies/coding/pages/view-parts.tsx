import type { ReactNode } from "react";
import { startReviewAction } from "@/app/reviews/actions";
import { OnlyFor } from "@/components/access/viewer";
import { StartReview } from "@/components/studies/coding/start-review";
import type { ViewProps } from "@/components/studies/study-pages";
import { Link } from "@/components/ui/link";
import { QuerySelect } from "@/components/ui/query-select";
import { Section } from "@/components/ui/section";
import { distinct } from "@/lib/base/collections";
import { capitalise, pluralise } from "@/lib/base/wording";
import { countTies, getReview, listOpenTurns, numberCoder } from "@/lib/studies/coding/review";
import { listCodedPlaces, type CodingSnapshot } from "@/lib/studies/coding/snapshot";
import { nameFinding, type QuotationFilters as Filters } from "@/lib/studies/coding/views/words";
import { withQuery } from "@/lib/transcripts/links";

export function QuotationFilters({ batch, slug, snapshot, options }: ViewProps): ReactNode {
  if (slug !== "quotations") return null;
  const { codebook, transcripts, source, model } = snapshot as CodingSnapshot;
  const { code, profile, arm, round } = options as Filters;
  const turns = transcripts.flatMap((one) => one.turns.filter(({ isCoded }) => isCoded));
  const levels = {
    code: codebook.codes.map(({ name }) => name),
    profile: distinct(turns.map(({ profile }) => profile)),
    round: distinct(turns.map(({ round }) => String(round))),
    arm: distinct(transcripts.map(({ arm }) => arm)),
  };
  return (
    <div className="flex flex-wrap gap-3">
      {Object.entries(levels).map(
        ([name, values]) =>
          values.length > 1 && (
            <QuerySelect
              key={name}
              name={name}
              label={capitalise(name)}
              anyLabel="Any"
              choices={values.map((value) => ({ value, label: value }))}
            />
          ),
      )}
      {model && code && !round && source.runs === "debates" && (
        <Link
          href={withQuery("/debates", { batch: source.id, arm, coding: batch.id, code: nameFinding(code, profile) })}
          className="link self-end py-2 text-sm"
        >
          List these debates
        </Link>
      )}
    </div>
  );
}

export function ReviewFooter({ batch, snapshot, slug }: ViewProps): ReactNode {
  if (slug === "quotations") return null;
  const coding = snapshot as CodingSnapshot;
  const review = getReview(batch.annotations);
  const codes = coding.codebook.codes.length;
  const ties = review ? countTies(review, codes) : 0;
  return (
    <Section
      title="Review by people"
      lead="Coders label a random sample, without seeing the speaker’s profile or any other label."
    >
      {review ? (
        <>
          <ul>
            {review.coders.map((coder, index) => (
              <li key={index}>
                <bdi>{distinct([numberCoder(index), coder.name]).join(", ")}</bdi>:{" "}
                {coder.hasHandedIn
                  ? "handed in"
                  : `not counted until they hand in, with ${pluralise(listOpenTurns(review, codes, coder).length, "turn")} left`}
              </li>
            ))}
          </ul>
          {ties > 0 && <p>{pluralise(ties, "tie is", "ties are")} left, which a coder who has handed in can settle.</p>}
          <p>
            <Link href={`/reviews/${batch.id}`} className="link">
              Code the sample of {pluralise(review.sample.length, "turn")}
            </Link>
            . Send coders that link, since these pages show the labels.
          </p>
        </>
      ) : batch.status !== "done" ? (
        <p>A sample can be drawn once every transcript is coded.</p>
      ) : (
        <OnlyFor role="researcher" otherwise="A researcher can start one.">
          <StartReview turns={listCodedPlaces(coding).length} start={startReviewAction.bind(null, batch.id)} />
        </OnlyFor>
      )}
      <Link href="/method?kind=coding" className="link block text-sm">
        How these figures are made
      </Link>
    </Section>
  );
}
