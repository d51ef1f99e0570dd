// Scratch projects for the report. Everything that a page counts went through the real binary.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const TODAY = Date.parse("2026-06-12T12:00:00Z");

class Project {
  daysAgo = 0;

  constructor(name) {
    this.home = mkdtempSync(join(tmpdir(), "instinct-page-"));
    process.on("exit", () => rmSync(this.home, { recursive: true }));
    this.root = join(this.home, name);
    mkdirSync(join(this.root, ".claude/.instinct"), { recursive: true });
    this.start("git", ["init", "--quiet"]);
  }

  start(program, args, input = "") {
    const now = new Date(TODAY - this.daysAgo * 86_400_000).toISOString().replace(".000", "");
    const env = { PATH: process.env.PATH, HOME: this.home, INSTINCT_NOW: now };
    return execFileSync(program, args, { cwd: this.root, env, input, stdio: "pipe", maxBuffer: 1 << 26 });
  }

  run(...args) {
    return this.start(process.env.INSTINCT, ["--session", `s${this.daysAgo}`, ...args]);
  }

  hook(hook_event_name, fields) {
    const event = { hook_event_name, session_id: `s${this.daysAgo}`, cwd: this.root, ...fields };
    this.start(process.env.INSTINCT, ["hook", "--host", "claude"], JSON.stringify(event));
  }

  shell(event, command, fields) {
    this.hook(event, { tool_name: "Bash", tool_input: { command }, ...fields });
  }

  write(path, text) {
    mkdirSync(dirname(join(this.root, path)), { recursive: true });
    writeFileSync(join(this.root, path), text);
  }
}

export const empty = () => new Project("new-project");

// Each lesson of the shop: how many days ago it came, its text, and the flags of its guard.
const RULES = [
  [34, "Use pnpm, never npm", "--command", "npm install|i|add"],
  [34, "Store money as whole cents, never as floats"],
  [31, "Never force-push to a shared branch", "--command", "git push --force", "--level", "block"],
  [31, "Keep migrations reversible"],
  [31, "Run only the tests that a change touches", "--command", "make test-all"],
  [26, "Read feature flags through `src/legacy/flags.ts`"],
  [26, "Run python3, since there is no python", "--command", "python"],
  [22, "Write commit subjects in the imperative"],
  [17, "Verify the signature of every Stripe webhook"],
  [17, "Check the plan before terraform apply", "--command", "terraform apply", "--level", "remind"],
  [9, "Give every product image an alt text"],
  [4, "Log the order id, never the customer's address"],
];
const INSTINCTS = [
  [34, "Prefer server components for catalogue pages"],
  [29, "Retry the flaky payment sandbox once"],
  [29, "Seed the database before checkout tests"],
  [24, "Invalidate the cart cache after a price change"],
  [20, "Mock the clock in discount tests"],
  [17, "Batch inventory lookups by warehouse"],
  [12, "Debounce the search box"],
  [7, "Paginate exports by cursor"],
];
const PROMPTS = [
  "Store the refund money in cents",
  "The Stripe webhook signature is wrong",
  "The checkout tests need a seeded database",
  "The cart cache is stale after a price change",
  "Are these migrations reversible?",
  "Mock the clock in the new discount tests",
  "Retry the payment sandbox, it is flaky again",
  "Debounce the search box on the catalogue",
];

/** Twenty lessons, and five weeks of scripted sessions. */
export function shop() {
  const project = new Project("shop");
  project.write("src/index.ts", "");
  for (let day = 34; day >= 0; day--) {
    project.daysAgo = day;
    for (const [came, ...rule] of RULES) if (came === day) project.run("correct", ...rule);
    for (const [came, text] of INSTINCTS) if (came === day) project.run("observe", text);
    if (day % 7 === 5 || day % 7 === 6) continue;
    project.run("session", "start");
    for (const [index, prompt] of PROMPTS.entries()) {
      if ((day * (index + 2)) % 11 < 8) project.hook("UserPromptSubmit", { prompt });
    }
    for (const [index, [came, text]] of INSTINCTS.entries()) {
      if (came <= day || (day + index) % (4 + index)) continue;
      project.run((day + index) % 3 === 0 && index % 2 ? "contradict" : "confirm", text);
    }
    if (day % 3 !== 1) project.shell("PreToolUse", "npm install zod");
    if (day % 8 === 0) project.shell("PreToolUse", "git push --force");
    if (day % 4 === 3) project.shell("PreToolUse", "terraform apply");
    if (day % 7 === 2) for (const _ of [1, 2]) project.shell("PreToolUse", "make test-all");
    if (day >= 26 || day === 21) {
      project.shell("PostToolUseFailure", "python seed.py", { error: "Exit code 127\nbash: python: command not found" });
      project.shell("PostToolUse", "python3 seed.py");
    }
    if ([28, 23, 14].includes(day)) project.run("correct", "Keep migrations reversible");
  }
  return project;
}

export const AWKWARD = [
  "Close `</script><script>document.title = 'ran'</script>` with care",
  "Never write `<img src=x onerror=\"document.title = 'ran'\">` in a template",
  "Nor <img src=x onerror=\"go()\"> or </script> outside code",
  "Quote \"both\" and 'either' way\" onfocus=\"document.title = 'ran'",
  "Keep </td></tr></table></style> and &lt; and {} as they are",
  `Wrap ${"long".repeat(60)}`,
  "Servir le café chaud, 日本語 و العربية",
];

/** Two thousand lessons, some of which look like markup. */
export function crowded() {
  const project = new Project("<b>&'crowded\"");
  const lines = Array.from({ length: 2000 - AWKWARD.length }, (_, n) => {
    const confidence = (30 + ((n * 37) % 60)) / 100;
    return `- Pin the version of package ${n} | confidence: ${confidence} | seen: 2 | last: 2026-06-10\n`;
  });
  project.write(".claude/instincts.md", `## Tooling\n${lines.join("")}`);
  project.write("MEMORY.md", `## Markup\n${AWKWARD.map((text) => `- ${text}\n`).join("")}`);
  project.daysAgo = 400;
  project.hook("UserPromptSubmit", { prompt: "Never write img onerror in a template" });
  project.daysAgo = 0;
  return project;
}
