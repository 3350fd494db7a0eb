export const ROLES = ["reader", "researcher", "admin"] as const;

/** Each may do all that those before it may. */
export type Role = (typeof ROLES)[number];

const ROLE_WORDS: Record<Role, string> = {
  reader: "a reader, who browses, annotates and exports",
  researcher: "a researcher, who reads, launches batches, and edits cohorts, profiles and texts",
  admin: "an admin, who does all that a researcher does, and manages people, prices and limits",
};

export function describeRole(role: Role): string {
  return ROLE_WORDS[role];
}

export interface Author {
  id: string;
  name: string;
}

export interface Person extends Author {
  email: string;
  role: Role;
}

/** Whoever is asking. Without sign-in there is no person, and nothing is withheld. */
export interface Viewer {
  role: Role;
  person: Person | null;
}

export const SOLE_USER: Viewer = { role: "admin", person: null };

export function hasRole(viewer: Pick<Viewer, "role"> | null, needed: Role): boolean {
  return viewer !== null && ROLES.indexOf(viewer.role) >= ROLES.indexOf(needed);
}

export function describeShortfall({ role }: Pick<Viewer, "role">, needed: Role): string {
  return `This is for ${needed === "admin" ? "admins" : "researchers and admins"}, and you are a ${role}. An admin can change your role.`;
}

/** Nobody rewrites words that stand under another's name. A note from before sign-in stands under none. */
export function mayEditNote({ role, person }: Viewer, { authorId }: { authorId: string | null }): boolean {
  return person === null || authorId === person.id || (authorId === null && role === "admin");
}

/** Of a batch or a cohort. One from before sign-in has no author, and is an admin's to delete. */
export function mayDelete({ role, person }: Viewer, { authorId }: { authorId: string | null }): boolean {
  return role === "admin" || (role === "researcher" && authorId === person?.id);
}

export function mayDeleteNote(viewer: Viewer, note: { authorId: string | null }): boolean {
  return viewer.role === "admin" || mayEditNote(viewer, note);
}
