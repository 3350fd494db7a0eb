import { Fragment, type ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { profilePageHref } from "@/lib/retrieval/links";
import { profileTitle } from "@/lib/studies/triage/profiles/profile";

export function ReaderLinks({ readers }: { readers: string[] }): ReactNode {
  if (readers.length === 0) return <span className="text-muted">no profile yet</span>;
  return readers.map((name, index) => (
    <Fragment key={name}>
      {index > 0 && ", "}
      <Link href={profilePageHref(name)} className="link">
        {profileTitle({ name })}
      </Link>
    </Fragment>
  ));
}
