/** A skill as it reads, with what the runs say of each command beside that command. @module */
import type { Proof } from "../../api/drafts.ts";
import { Icon } from "../parts/icon.tsx";
import { type Annotate, Markdown } from "../parts/markdown.tsx";
import { visible } from "../format.ts";

function Verdict({ proof: { verdict, doubtful, text } }: { proof: Proof }) {
  const [tone, icon] = doubtful
    ? ["bad", "cross"] as const
    : verdict === "succeeded"
    ? ["good", "check"] as const
    : ["warn", "unknown"] as const;
  return (
    <small class={`verdict ${tone}`}>
      <Icon name={icon} /> {text}
    </small>
  );
}

/** Those that need a look come first. */
export function EvidenceList({ evidence }: { evidence: Proof[] }) {
  const worry = ({ doubtful, verdict }: Proof): number =>
    doubtful ? 2 : Number(verdict !== "succeeded");
  return (
    <ul class="evidence">
      {evidence.toSorted((a, b) => worry(b) - worry(a)).map((proof) => (
        <li key={proof.command}>
          <code title={proof.command}>{visible(proof.command)}</code>
          <Verdict proof={proof} />
        </li>
      ))}
    </ul>
  );
}

/** Each piece ends with a command that there is evidence of. */
function withVerdicts(code: string, evidence: Proof[]): ReturnType<Annotate> {
  const pieces: ReturnType<Annotate> = [];
  let lines: string[] = [];
  for (const line of code.split("\n")) {
    lines.push(line);
    const text = `\n${lines.join("\n").replace(/^\$ /gm, "").trim()}`;
    const proof = evidence.find(({ command }) => text.endsWith(`\n${command}`));
    if (!proof) continue;
    pieces.push([lines.join("\n"), <Verdict key={proof.command} proof={proof} />]);
    lines = [];
  }
  return lines.length > 0 ? [...pieces, [lines.join("\n")]] : pieces;
}

interface Props {
  name: string;
  description: string;
  body: string;
  evidence?: Proof[];
}

export function SkillText({ name, description, body, evidence = [] }: Props) {
  return (
    <article class="skill">
      <header>
        <code>{name}</code>
        <p>{visible(description)}</p>
      </header>
      <Markdown text={body} annotate={(code) => withVerdicts(code, evidence)} />
    </article>
  );
}
