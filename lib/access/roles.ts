export const ROLES = ["reader", "researcher", "admin"] as const;

/** Each role may do everything that the roles before it may. */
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

/** The user behind a request. Without sign-in, `person` is null and everything is allowed. */
export interface Viewer {
  role: Role;
  person: Person | null;
}

export const SOLE_USER: Viewer = { role: "admin", person: null };

export function hasRole(viewer: Pick<Viewer, "role"> | null, needed: Role): boolean {
  return viewer !== null && ROLES.indexOf(viewer.role) >= ROLES.indexOf(needed);
}

export const SIGNED_OUT =
  "You are signed out. Sign in again in another tab, so that nothing here is lost, and try again.";

export function describeShortfall({ role }: Pick<Viewer, "role">, needed: Role): string {
  return `This is for ${needed === "admin" ? "admins" : "researchers and admins"}, and you are a ${role}. An admin can change your role.`;
}

/** Only a note's author may edit it. A note from before sign-in has no author, and an admin may edit it. */
export function mayEditNote({ role, person }: Viewer, { authorId }: { authorId: string | null }): boolean {
  return person === null || authorId === person.id || (authorId === null && role === "admin");
}

/** Applies to batches and cohorts. Those from before sign-in have no author, so only an admin may delete them. */
export function mayDelete({ role, person }: Viewer, { authorId }: { authorId: string | null }): boolean {
  return role === "admin" || (role === "researcher" && authorId === person?.id);
}

export function mayDeleteNote(viewer: Viewer, note: { authorId: string | null }): boolean {
  return viewer.role === "admin" || mayEditNote(viewer, note);
}
