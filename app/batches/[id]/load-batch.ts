import { notFound } from "next/navigation";
import { enter } from "@/app/_access/enter";
import { readSegment } from "@/app/request-params";
import { findBatch, type Batch } from "@/lib/store/batches";

export interface BatchRequest {
  params: Promise<{ id: string }>;
}

export async function findBatchOf({ params }: BatchRequest): Promise<Batch | null> {
  return findBatch((await enter("reader")).db, readSegment((await params).id));
}

export async function batchOf(request: BatchRequest): Promise<Batch> {
  return (await findBatchOf(request)) ?? notFound();
}
