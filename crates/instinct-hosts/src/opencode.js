// Passes OpenCode's events to `instinct hook`, and its replies to the agent.
// Where `instinct` is missing, slow or broken, this does nothing.
// `instinct init` wrote this file, and updates it unless you have edited it.

import { execFile } from "node:child_process"

const [program, ...words] = "instinct hook --host opencode".split(" ")
const TIMEOUT_MS = 5000

/** Runs the hook on one event. It resolves to the reply's fields, and never rejects. */
function runHook(event) {
  const running = new Promise((resolve) => {
    const options = { timeout: TIMEOUT_MS, windowsHide: true }
    const child = execFile(program, words, options, (_error, stdout) => resolve(stdout))
    child.stdin.on("error", () => {})
    child.stdin.end(JSON.stringify(event))
  })
  return running.then((stdout) => JSON.parse(stdout).hookSpecificOutput ?? {}).catch(() => ({}))
}

/** OpenCode loads both the user's copy of this file and the project's. Only the first acts. */
function isSecondCopy(folder) {
  const firstCopies = (globalThis[Symbol.for("instinct.plugins")] ??= new Map())
  if (!firstCopies.has(folder)) firstCopies.set(folder, import.meta.url)
  return firstCopies.get(folder) !== import.meta.url
}

/** `opencode run` puts its argument in quotes, and the hook takes a quotation for no correction. */
function asTyped(prompt) {
  const quoted = /^"((?:\\"|[^"])*)"$/.exec(prompt)
  if (!quoted || !process.argv.includes("run")) return prompt
  return quoted[1].replaceAll('\\"', '"')
}

/** The hook's events for one project. Each resolves to text for the agent, if there is any. */
function connect(folder) {
  const rulesBySession = new Map()
  const send = (name, session, fields) =>
    runHook({ hook_event_name: name, session_id: session, cwd: folder, ...fields })
  const ask = async (...event) => (await send(...event)).additionalContext

  function rules(session) {
    if (!rulesBySession.has(session)) {
      rulesBySession.set(session, ask("SessionStart", session, { source: "startup" }))
    }
    return rulesBySession.get(session)
  }

  return {
    rules,
    async prompt(session, prompt) {
      await rules(session)
      return ask("UserPromptSubmit", session, { prompt: asTyped(prompt) })
    },
    /** Throws if a guard refuses the call, which is how a plugin stops one. */
    async beforeTool(session, id, tool, input) {
      const call = { tool_name: tool, tool_input: input, tool_use_id: id }
      const reply = await send("PreToolUse", session, call)
      if (reply.permissionDecision === "deny") throw new Error(reply.permissionDecisionReason)
      return reply.additionalContext
    },
    failure: (session, tool, input, error) =>
      ask("PostToolUseFailure", session, { tool_name: tool, tool_input: input, error }),
    /** A pipe may hide a command's failure, which then shows at the end of its output. */
    async success(session, tool, input, output) {
      if (!input) return
      const stdout = input.command && typeof output === "string" ? output.slice(-4000) : ""
      const call = { tool_name: tool, tool_input: input, tool_response: { stdout } }
      return ask("PostToolUse", session, call)
    },
  }
}

/** The plugin for OpenCode 1. */
export async function InstinctPlugin({ directory }) {
  if (isSecondCopy(directory)) return {}
  const hook = connect(directory)
  const remindersByCall = new Map()
  return {
    // The system prompt is built anew for each request, so the rules outlast a compaction.
    async "experimental.chat.system.transform"({ sessionID }, { system }) {
      const rules = await hook.rules(sessionID)
      if (rules) system.push(rules)
    },
    async "chat.message"({ sessionID }, { message, parts }) {
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic)
      if (typed.length === 0) return
      const text = await hook.prompt(sessionID, typed.map((part) => part.text).join("\n"))
      if (!text) return
      // Parts are ordered by their ids.
      const id = `${parts.at(-1).id}-instinct`
      parts.push({ id, sessionID, messageID: message?.id, type: "text", text, synthetic: true })
    },
    async "tool.execute.before"({ sessionID, callID, tool }, { args }) {
      const reminder = await hook.beforeTool(sessionID, callID, tool, args)
      if (reminder) remindersByCall.set(callID, reminder)
    },
    async "tool.execute.after"({ sessionID, callID, tool, args }, result) {
      const notes = [remindersByCall.get(callID)]
      remindersByCall.delete(callID)
      if (result?.metadata?.exit) {
        notes.push(await hook.failure(sessionID, tool, args, result.output))
      } else {
        notes.push(await hook.success(sessionID, tool, args, result?.output))
      }
      for (const note of notes.filter(Boolean)) result.output += `\n\n${note}`
    },
  }
}

/** The plugin for OpenCode 2, where all that the agent is told goes into the system prompt. */
async function setup(context) {
  const folder = context.location?.directory ?? process.cwd()
  if (isSecondCopy(folder)) return
  const hook = connect(folder)
  const notesBySession = new Map()
  function keep(session, note) {
    if (note) notesBySession.set(session, [...(notesBySession.get(session) ?? []), note])
  }

  await context.session.hook("context", async ({ sessionID, system }) => {
    const texts = [await hook.rules(sessionID), ...(notesBySession.get(sessionID) ?? [])]
    for (const text of texts.filter(Boolean)) system.push({ type: "text", text })
  })
  await context.session.hook("prompt", async ({ sessionID, prompt }) => {
    keep(sessionID, await hook.prompt(sessionID, prompt?.text))
  })
  await context.tool.hook("execute.before", async ({ sessionID, id, tool, input }) => {
    keep(sessionID, await hook.beforeTool(sessionID, id, tool, input))
  })
  await context.tool.hook("execute.after", async (call) => {
    const { sessionID, tool, input, status, error, result } = call
    if (status === "error") {
      keep(sessionID, await hook.failure(sessionID, tool, input, error?.message))
    } else if (result?.metadata?.exit) {
      keep(sessionID, await hook.failure(sessionID, tool, input, textOf(result.content)))
    } else {
      keep(sessionID, await hook.success(sessionID, tool, input, textOf(result?.content ?? "")))
    }
  })
}

function textOf(content) {
  return Array.isArray(content) ? content.map((part) => part.text ?? "").join("\n") : content
}

export default { id: "instinct", server: InstinctPlugin, setup }
