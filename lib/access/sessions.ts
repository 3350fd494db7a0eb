import { betterAuth } from "better-auth/minimal";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { isAPIError } from "better-auth/api";
import { parseSetCookieHeader, toCookieOptions } from "better-auth/cookies";
import { InputError } from "@/lib/base/input-error";
import type { Db } from "@/lib/store/database";
import { changePeople, findPerson, setPassword } from "@/lib/store/people";
import { keepCookieSecret } from "@/lib/store/sign-ins";
import { LONGEST_PASSWORD, SHORTEST_PASSWORD } from "./account-fields";
import { CLIENT_HEADER } from "./gate";
import { limitTries } from "./limit-tries";
import type { Person } from "./roles";
import { makePasswordHash, newSecret } from "./secrets";

const SESSION_DAYS = 30;

export type Cookie = { name: string; value: string } & ReturnType<typeof toCookieOptions>;

/** The methods that change a session return the cookies to set. */
export interface Sessions {
  findSignedIn(request: Headers): Promise<Person | null>;
  signIn(request: Headers, credentials: { email: string; password: string }): Promise<Cookie[]>;
  /** Signs in with a password that an invitation link has just set. That is not a guess, so it is not rate-limited. */
  begin(credentials: { email: string; password: string }): Promise<Cookie[]>;
  signOut(request: Headers): Promise<Cookie[]>;
  changePassword(request: Headers, person: Person, passwords: { current: string; password: string }): Promise<Cookie[]>;
}

function cookiesIn({ headers }: { headers: Headers }): Cookie[] {
  return headers
    .getSetCookie()
    .flatMap((line) => [...parseSetCookieHeader(line)])
    .map(([name, attributes]) => ({ name, value: attributes.value, ...toCookieOptions(attributes) }));
}

/** Better Auth's own HTTP routes are never served. Server actions call its API, and are the only way to sign in. */
export async function openSessions(db: Db, publicUrl: string | null): Promise<Sessions> {
  const { api } = betterAuth({
    database: prismaAdapter(db, { provider: "postgresql" }),
    secret: await keepCookieSecret(db, newSecret()),
    baseURL: publicUrl ?? "http://localhost",
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: SHORTEST_PASSWORD,
      maxPasswordLength: LONGEST_PASSWORD,
    },
    // A page cannot set a cookie, so a session is not prolonged by use.
    session: { expiresIn: SESSION_DAYS * 24 * 3600, disableSessionRefresh: true },
    advanced: {
      cookiePrefix: "equipoise",
      useSecureCookies: publicUrl?.startsWith("https:") ?? false,
      ipAddress: { disableIpTracking: true },
    },
    logger: { disabled: true },
    telemetry: { enabled: false },
  });

  function signIn(
    request: Headers,
    body: { email: string; password: string },
    whenWrong: InputError,
  ): Promise<Cookie[]> {
    return limitTries(db, { email: body.email, address: request.get(CLIENT_HEADER) ?? "" }, () =>
      api.signInEmail({ body, returnHeaders: true }).then(cookiesIn, (error: unknown) => {
        throw isAPIError(error) && error.statusCode < 500 ? whenWrong : error;
      }),
    );
  }

  return {
    async findSignedIn(headers) {
      const found = await api.getSession({ headers });
      return found && findPerson(db, { id: found.user.id });
    },
    signIn: (request, credentials) =>
      signIn(request, credentials, InputError.at("", "The email address or the password is wrong.")),
    begin: (body) => api.signInEmail({ body, returnHeaders: true }).then(cookiesIn),
    signOut: (headers) => api.signOut({ headers, returnHeaders: true }).then(cookiesIn),
    async changePassword(request, { id, email }, { current, password }) {
      const whenWrong = InputError.at("current", "This is not your password.");
      await signIn(request, { email, password: current }, whenWrong);
      const passwordHash = await makePasswordHash(password);
      await changePeople(db, (tx) => setPassword(tx, id, passwordHash));
      return signIn(request, { email, password }, whenWrong);
    },
  };
}
