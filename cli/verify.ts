import { pluralise } from "@/lib/base/wording";
import { verifyPackage } from "@/lib/batches/package/verify-package";
import { CommandFailed } from "./command-failed";
import { inFile } from "./read-file";

const MOST_SHOWN = 50;

export async function verify(file: string): Promise<void> {
  const { batch, differences, checked, finding } = await inFile(file, () => verifyPackage(file));
  const isSound = differences.length === 0;
  const lines = [
    isSound
      ? `Batch ${batch} is verified.`
      : `Batch ${batch} fails, with ${pluralise(differences.length, "difference")}:`,
    ...differences.slice(0, MOST_SHOWN).map((difference) => `  ${difference}`),
    differences.length > MOST_SHOWN && "  …",
    checked,
    finding && `The replies give this finding: ${finding}`,
  ];
  console.log(lines.filter(Boolean).join("\n"));
  if (!isSound) throw new CommandFailed();
}
