import { storableText } from "@/lib/base/storable";

export type SearchParams = Promise<Record<string, string | string[] | undefined>>;

export interface PageProps<Key extends string = never> {
  params: Promise<Record<Key, string>>;
  searchParams: SearchParams;
}

/** Reads the first value of each query parameter. Empty values become undefined, and the rest are made storable. */
export async function readQuery(searchParams: SearchParams): Promise<Record<string, string | undefined>> {
  const entries = Object.entries(await searchParams).map(([name, value]) => [
    name,
    storableText([value ?? ""].flat()[0] ?? "") || undefined,
  ]);
  return Object.fromEntries(entries) as Record<string, string | undefined>;
}

/** Next leaves a page's path segments percent-encoded. */
export function readSegment(segment: string): string {
  try {
    return storableText(decodeURIComponent(segment));
  } catch {
    return storableText(segment);
  }
}

export const PAGE_SIZE = 50;

export function readPage(text: string | undefined): { page: number; skip: number; take: number } {
  const page = /^[1-9]\d{0,6}$/.test(text ?? "") ? Number(text) : 1;
  return { page, skip: (page - 1) * PAGE_SIZE, take: PAGE_SIZE };
}
