/** Ends a command with status 1, once the command has printed why. */
export class CommandFailed extends Error {}
