/** A database driver's errors name the server that it failed to reach. */
export function hideAddresses(text: string): string {
  return text.replace(
    /(database server at|ECONN[A-Z]+|ETIMEDOUT|EHOSTUNREACH|ENOTFOUND|EAI_AGAIN) `?[\w.:[\]-]+`?/g,
    "$1 [hidden]",
  );
}
