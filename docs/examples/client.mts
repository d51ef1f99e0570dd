// Calls `instinct` from TypeScript. It writes lessons, so give it an empty folder:
//
//     tsc --strict --module nodenext --types node client.mts && node client.mjs FOLDER

import { execFile } from "node:child_process";

// Only the fields that are used here; docs/commands.md has the rest.
type Entry = { id: string; kind: string; text: string; confidence: number | null };
type Change = { op: string | null; entries: Entry[] };
type Context = { text: string; entries: Entry[] };
type Hit = { id: string; level: "remind" | "pause" | "block"; text: string };
type Command = { op: string; [key: string]: unknown };

/** A command that was refused, and wrote nothing. */
class Refusal extends Error {
  readonly code: string;

  constructor(error: { code: string; message: string }) {
    super(error.message);
    this.code = error.code;
  }
}

/** One session of an agent in one project. */
class Instinct {
  private readonly flags: string[];

  constructor(project: string, session: string) {
    this.flags = ["--json", "-C", project, `--session=${session}`];
  }

  async run<Answer>(args: string[], stdin?: string): Promise<Answer> {
    const printed = await new Promise<string>((resolve, reject) => {
      const child = execFile(
        "instinct",
        [...this.flags, ...args],
        { maxBuffer: Infinity },
        // A refusal exits with an error too, but still prints its JSON.
        (error, stdout) => (stdout ? resolve(stdout) : reject(error)),
      );
      child.stdin?.end(stdin);
    });
    const answer = JSON.parse(printed);
    if (answer.error) throw new Refusal(answer.error);
    return answer;
  }

  /** Applies the commands as one transaction. */
  apply(...commands: Command[]): Promise<Change> {
    return this.run(["debrief", "-"], JSON.stringify(commands));
  }
}

const instinct = new Instinct(process.argv[2], "monday");
await instinct.run(["session", "start"]);

// Record what the session learned.
const learned = await instinct.apply(
  { op: "correct", rule: "Use pnpm, never npm", guard: { command: "npm install|i|add" } },
  { op: "observe", text: "Seal handler classes" },
);
for (const entry of learned.entries) console.log(`learned ${entry.kind}: ${entry.text}`);

// Before a task, put `context.text` in the model's prompt.
const context = await instinct.run<Context>(["context", "--for=add a package"]);
for (const entry of context.entries) console.log(`recalled: ${entry.text}`);

// Before a shell command, ask which guards it meets.
const { hits } = await instinct.run<{ hits: Hit[] }>(["guard", "test", "--", "cd web && npm i zod"]);
for (const hit of hits) console.log(`${hit.level}: ${hit.text}`);

try {
  await instinct.apply({ op: "confirm", ref: "no such lesson" });
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  console.log(`refused: ${error.code}`);
}
