import { notFound } from "next/navigation";
import { authorisePage } from "@/app/_access/page-guards";
import { readSegment } from "@/app/request-params";
import { findBatch, type Batch } from "@/lib/store/batches";

export interface BatchRequest {
  params: Promise<{ id: string }>;
}

export async function findRequestedBatch({ params }: BatchRequest): Promise<Batch | null> {
  return findBatch((await authorisePage("reader")).db, readSegment((await params).id));
}

export async function requireBatch(request: BatchRequest): Promise<Batch> {
  return (await findRequestedBatch(request)) ?? notFound();
}
