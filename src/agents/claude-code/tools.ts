/** Maps Claude Code's tool calls to steps, for both hooks and transcripts. @module */
import { stepReader, type Toolbox } from "../reading/steps.ts";

const TOOLS: Toolbox["tools"] = {
  Bash: ["shell", "command"],
  PowerShell: ["shell", "command"],
  Read: ["read", "file_path"],
  NotebookRead: ["read", "notebook_path"],
  Grep: ["search", "pattern", "path"],
  Glob: ["search", "pattern", "path"],
  LS: ["search", "path"],
  LSP: ["search", "operation", "filePath"],
  ListMcpResourcesTool: ["search", "server"],
  ReadMcpResourceTool: ["web", "uri"],
  Edit: ["edit", "file_path"],
  MultiEdit: ["edit", "file_path"],
  NotebookEdit: ["edit", "notebook_path"],
  Write: ["write", "file_path"],
  WebFetch: ["web", "url"],
  WebSearch: ["web", "query"],
  Skill: ["skill", "skill"],
  SlashCommand: ["skill", "command"],
  Task: ["agent", "description"],
  Agent: ["agent", "description"],
};

const BOOKKEEPING =
  /^(?:Todo\w+|Task[A-Z]\w+|Team[A-Z]\w+|(?:Enter|Exit)PlanMode|AskUserQuestion|ToolSearch|SendMessage|(?:Bash|Agent)Output\w*|Kill(?:Shell|Bash)|StructuredOutput)$/;

export const stepOf = stepReader({ tools: TOOLS, bookkeeping: BOOKKEEPING });
