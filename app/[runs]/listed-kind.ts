import { notFound } from "next/navigation";
import { kindListedAt, type Kind } from "@/lib/study-kit/kinds";

/** Debates have pages of their own, so these are the other studies' lists. */
export async function listedKind({ params }: { params: Promise<{ runs: string }> }): Promise<Kind> {
  return kindListedAt((await params).runs) ?? notFound();
}
