import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";

export const metadata = { title: "Not found" };

export default function NotFound(): ReactNode {
  return (
    <PageHeader title="Nothing is here">
      This address names nothing in this database. Check it, or look among the{" "}
      <Link href="/batches" className="link">
        batches
      </Link>
      .
    </PageHeader>
  );
}
