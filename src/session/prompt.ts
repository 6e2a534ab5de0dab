/**
 * Tells a person's own words in a prompt from pasted text and from what the agent's client added.
 *
 * @module
 */

/** Blocks that clients add to a prompt, or send as one. */
const CLIENT_TAGS = [
  "system[-_](?:reminder|instructions?|note)",
  "(?:task|agent|subagent|bash)[-_]notification",
  "(?:teammate|cross-session|agent|peer|channel)-message",
  "local-command-[a-z]{1,12}",
  "bash-(?:input|stdout|stderr)",
  "ide_[a-z_]{1,20}",
  "[a-z-]{1,30}-hook",
  "ci-monitor-event",
  "scheduled-task",
  "fork-boilerplate",
  "user-memory-input",
  "user_(?:instructions|shell_command|action)",
  "(?:environment|session|goal|hook|codex_internal)_context",
  "in-app-browser-context",
  "codex_delegation",
  "hook_prompt",
  "turn_aborted",
].join("|");

/**
 * Clients keep adding kinds of event. These names are the client's only when such blocks are the
 * whole prompt, since a person may paste one and ask about it.
 */
const EVENT_TAGS =
  "[a-z][a-z_-]{0,40}[-_](?:event|notification|notice|message|reminder|update|context|progress)|" +
  "heartbeat|tick|wake|relay|channel|remote-review";

/** How the prompts begin that a client, or a tool around it, words itself. */
const CLIENT_NOTICE = new RegExp(`^(?:${
  [
    /<task-notification>|\{"task_id":|\[SYSTEM NOTIFICATION|\[SUGGESTION MODE:/,
    /Caveat: The messages below|This session is being continued from a previous/,
    /\w{1,30} hook feedback:|Operation stopped by hook:/,
    /Base directory for this skill:|Unknown (?:skill|slash command): |# AGENTS\.md instructions/,
    /(?:Warmup|Tools? loaded\.|Continue from where you left off\.)$/,
    /(?:Another Claude session|A peer session|The coordinator) sent a message(?: while you were working)?:/,
    /Activity (?:was observed )?in the bound conversation|A background agent completed a task:/,
    /Context: This summary will be shown in a list/,
    /Your task is to create a detailed summary of (?:the|this) conversation/,
  ].map((pattern) => pattern.source).join("|")
})`);
const INTERRUPT = /^\[Request interrupted by user[^\]\n]{0,40}\]/;

/** Commands that the client answers by itself. */
const BUILT_IN = new Set(
  (
    "add-dir agents bashes bug chrome clear color compact config context copy cost desktop diff " +
    "doctor effort exit export extra-usage fast feedback fork help hooks ide install-github-app " +
    "keybindings login logout mcp memory mobile model new output-style permissions plugin plugins " +
    "privacy-settings quit release-notes reload-plugins remote-control rename reset resume rewind " +
    "sandbox settings skills stats status tasks terminal-setup theme todos upgrade usage vim voice"
  ).split(" "),
);

/** Drops each `<tag>…</tag>` block that begins a line or follows another. An open one stays. */
function withoutBlocks(text: string, tags: string): string {
  if (!text.includes("<")) return text;
  const opening = new RegExp(`(?<=^|[\\n>] ?)<(${tags})(?: [^<>\\n]{0,1000})?>`, "g");
  const unclosed = new Set<string>();
  let kept = "";
  let from = 0;
  for (let match; unclosed.size < 20 && (match = opening.exec(text));) {
    const closing = unclosed.has(match[1]) ? -1 : text.indexOf(`</${match[1]}`, opening.lastIndex);
    if (closing < 0) {
      unclosed.add(match[1]);
      continue;
    }
    kept += text.slice(from, match.index);
    from = opening.lastIndex = text.indexOf(">", closing) + 1 || text.length;
  }
  return kept + text.slice(from);
}

function inside(text: string, tag: string): string {
  const start = text.indexOf(`<${tag}>`);
  const end = text.lastIndexOf(`</${tag}>`);
  return start < 0 || end < start ? "" : text.slice(start + tag.length + 2, end).trim();
}

function unwrapCommand(text: string): string {
  const name = inside(text, "command-name").replace(/^\//, "");
  return name && `/${name} ${inside(text, "command-args")}`.trim();
}

const OPEN_CLIENT_TAG = new RegExp(`^<(?:${CLIENT_TAGS})[ >]`);

/** The person's request in a raw prompt, or `null` when there is none. It is not scrubbed yet. */
export function personsPrompt(raw: string): { text: string; origin: "typed" | "command" } | null {
  let text = raw.trim();
  if (CLIENT_NOTICE.test(text)) return null;
  text = withoutBlocks(text, CLIENT_TAGS).trim().replace(INTERRUPT, "").trim();
  if (/^<command-(?:name|message|args)>/.test(text)) text = unwrapCommand(text);
  // Cursor wraps what was typed.
  else if (text.endsWith("</user_query>")) text = inside(text, "user_query");
  if (OPEN_CLIENT_TAG.test(text) || CLIENT_NOTICE.test(text)) return null;
  if (!withoutBlocks(text, EVENT_TAGS).trim()) return null;
  const command = /^\/([A-Za-z][\w:.-]{0,100})(?:\s|$)/.exec(text)?.[1];
  if (command === undefined) return { text, origin: "typed" };
  return BUILT_IN.has(command) || text === "/plan" ? null : { text, origin: "command" };
}

/** Claude Code words this prompt when the person approves a plan. */
export function isPlan(prompt: string): boolean {
  return /^Implement the following plan\b/i.test(prompt);
}

/** Claude Code words this itself when the person declines its questions; only answers are theirs. */
const DECLINED_QUESTIONS = /^The user wants to clarify these questions\./;
const PASTED_LINE = [
  /^(?: {4}|\t)(?!\s{0,20}(?:[-*]|\d{1,2}\.) )/,
  /^\s{0,8}(?:[>$❯➜⏺⎿│┃|✓✔✗✘]|@@|\+\+\+|---|===|diff --git|at \S{1,200} \(|File ")/,
  /^\s{0,8}(?:\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d|\[?\d\d:\d\d:\d\d|\[[\w:-]{1,30}\] |[\w./-]{1,200}:\d+:)/,
  /^\s{0,8}(?:\w{0,30}(?:Error|Exception):|(?:error|fatal|panic|warning|hint|remote):|npm ERR|Traceback|(?:FAIL|PASS|ERROR|WARN|INFO|DEBUG)\b)/,
  /^\s{0,40}(?:[{}[\]]\W{0,4}$|"[^"]{1,100}":)|[{]$|\);$/,
];

/** What the person wrote themselves, without pasted logs, quotes, code and plans. */
export function ownWords(prompt: string): string {
  if (isPlan(prompt)) return prompt.split("\n", 1)[0];
  if (DECLINED_QUESTIONS.test(prompt)) {
    return prompt.match(/(?<=^ {2}Answer: ).+/gm)?.join("\n") ?? "";
  }
  let fenced = false;
  return withoutBlocks(prompt.replace(/<pasted_content\b/g, "\n$&"), "pasted_content")
    .replace(/\[(?:Image|Pasted text)[^\]\n]{0,200}\]/g, "")
    .split("\n")
    .flatMap((line) => {
      const pieces = line.split("```");
      const outside = pieces.filter((_, index) => (index % 2 === 0) !== fenced).join(" ");
      if (pieces.length % 2 === 0) fenced = !fenced;
      const pasted = PASTED_LINE.some((pattern) => pattern.test(outside));
      return pasted || !outside.trim() ? [] : [outside.trimEnd()];
    })
    .join("\n")
    .trim();
}
