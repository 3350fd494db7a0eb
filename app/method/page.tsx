import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { readQuery, type PageProps } from "@/app/request-params";
import { MethodPart, MethodText } from "@/components/method/method-text";
import { StudyTabs } from "@/components/shell/study-tabs";
import { findPages } from "@/components/studies/registry";
import { PageHeader } from "@/components/ui/page-header";
import { getStudy } from "@/lib/engine/engine";
import { findNames } from "@/lib/studies/registry";

export const metadata = { title: "Method" };

export default async function MethodPage({ searchParams }: PageProps): Promise<ReactNode> {
  const dashboard = await authorisePage("reader");
  const { kind } = findNames((await readQuery(searchParams)).kind);
  const { method } = findPages(kind);
  const { introduction, sections } = getStudy(dashboard, kind).presentation.method;
  return (
    <div className="mx-auto max-w-3xl space-y-10">
      <div className="space-y-4">
        <PageHeader title="Method" />
        <StudyTabs current={kind} hrefOf={(other) => `/method?kind=${other.kind}`} />
        <MethodText>{introduction}</MethodText>
        <nav aria-label="On this page" className="grid grid-cols-1 text-sm sm:grid-cols-3">
          {(method?.contents ?? sections).map(({ id, title }) => (
            <a key={id} href={`#${id}`} className="link py-1">
              {title}
            </a>
          ))}
        </nav>
      </div>
      {method ? <method.Body /> : sections.map((section) => <MethodPart key={section.id} section={section} />)}
    </div>
  );
}
