import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";

const NEEDED = 25;
const PROGRAM = process.platform === "win32" ? "java.exe" : "java";

export class JavaMissing extends Error {}

/** The `java` to run the engine with. `chosen` is the user's setting, which is never passed over. */
export function findJava(chosen: string, bundled: string): string {
  const home = (chosen ? [chosen.replace(/^~(?=$|[\\/])/, homedir())] : [bundled, ...usualHomes()])
    .flatMap((folder) => [folder, join(folder, "Contents", "Home")])
    .find((folder) => release(folder) >= NEEDED);
  if (home === undefined) {
    throw new JavaMissing(
      chosen
        ? `The setting sidecar.javaHome names ${chosen}, which holds no Java ${NEEDED} or later.`
        : `Sidecar needs Java ${NEEDED} or later. Install it, or name its folder in the setting sidecar.javaHome.`,
    );
  }
  return join(home, "bin", PROGRAM);
}

function usualHomes(): string[] {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, PROGRAM))
    .filter((program) => program !== PROGRAM && existsSync(program))
    .map((program) => dirname(dirname(realpathSync(program))));
  const installed = [
    "/usr/lib/jvm",
    "/Library/Java/JavaVirtualMachines",
    ...[
      ".sdkman/candidates/java",
      ".jdks",
      ".asdf/installs/java",
      ".local/share/mise/installs/java",
      "Library/Java/JavaVirtualMachines",
    ].map((folder) => join(homedir(), folder)),
    ...["Java", "Eclipse Adoptium", "Microsoft"].map((maker) => join(process.env.ProgramFiles ?? "/", maker)),
  ].flatMap((parent) => (existsSync(parent) ? readdirSync(parent).map((name) => join(parent, name)) : []));
  return [
    process.env.JAVA_HOME ?? [],
    onPath,
    installed,
    "/opt/homebrew/opt/openjdk/libexec/openjdk.jdk",
  ].flat();
}

/** Read from a file, which is much quicker than starting each Java. */
function release(home: string): number {
  const file = join(home, "release");
  return existsSync(file) && existsSync(join(home, "bin", PROGRAM))
    ? Number(/^JAVA_VERSION="(\d+)/m.exec(readFileSync(file, "utf8"))?.[1] ?? 0)
    : 0;
}
