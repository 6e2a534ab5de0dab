/** Started by scripts/picture. A terminal emulator reads the output, and its cells become SVG. @module */
import xterm, { type IBufferCell, type IBufferLine } from "@xterm/headless";
import { withPty } from "../../tests/support/pty.ts";
import { REPO, Sandbox } from "../../tests/support/sandbox.ts";
import { bash, edit, transcript } from "../../tests/support/transcript.ts";

const [COLUMNS, ROWS] = [84, 30];
const [CELL, LINE, MARGIN] = [8.4, 19, 20];
const PALETTE: Record<number, string> = { 1: "#ff7b72", 2: "#56d364", 3: "#e3b341", 6: "#56d4dd" };
const [INK, DIM, PAPER] = ["#e6edf3", "#8b949e", "#161b22"];
const FONT = "ui-monospace, SFMono-Regular, Menlo, Consolas, 'DejaVu Sans Mono', monospace";

const TASKS = [
  "Add a filter to the order list",
  "Speed up the search page",
  "Show VAT on invoices",
];

function leaveHistory(box: Sandbox): void {
  for (const { name } of Deno.readDirSync(`${REPO}/fixtures/demo`)) {
    box.write(`.claude/projects/demo/${name}`, Deno.readFileSync(`${REPO}/fixtures/demo/${name}`));
  }
  const [cwd] = /(?<="cwd": ?")[^"]+/.exec(
    Deno.readTextFileSync(`${REPO}/fixtures/demo/release-1.jsonl`),
  )!;
  TASKS.forEach((task, at) => {
    const events = [
      `${task}. Never push to main without asking me.`,
      edit(`src/part${at}.ts`),
      bash("npm test"),
    ];
    box.write(
      `.claude/projects/demo/task-${at}.jsonl`,
      transcript({ id: `task-${at}`, cwd, day: `2026-03-1${at}`, events }),
    );
  });
  // It is only looked for, never run.
  Deno.chmodSync(box.write("bin/claude", ""), 0o755);
  box.env.PATH = `${box.home}/bin:${box.env.PATH}`;
  box.env.SKILL_LEDGER_ROOT = "";
}

function styleOf(cell: IBufferCell): string {
  const colour = cell.isFgPalette() ? PALETTE[cell.getFgColor()] ?? DIM : cell.isDim() ? DIM : INK;
  return `fill="${colour}"${cell.isBold() ? ' font-weight="bold"' : ""}`;
}

/** Each run of one style is placed by its column, so that a reader's font cannot shift the rest. */
function textsOf(line: IBufferLine, row: number): string[] {
  const runs: { column: number; style: string; text: string }[] = [];
  for (let column = 0; column < COLUMNS; column++) {
    const cell = line.getCell(column)!;
    const [last, style, text] = [runs.at(-1), styleOf(cell), cell.getChars() || " "];
    if (last?.style === style && column > 1) last.text += text;
    else runs.push({ column, style, text });
  }
  return runs.filter(({ text }) => text.trim()).map(({ column, style, text }) => {
    const x = (MARGIN + (column + text.search(/\S/)) * CELL).toFixed(1);
    const words = text.trim().replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
    return `<text x="${x}" y="${
      MARGIN + 14 + row * LINE
    }" ${style} xml:space="preserve">${words}</text>`;
  });
}

async function svgOf(output: string): Promise<string> {
  const terminal = new xterm.Terminal({ cols: COLUMNS, rows: ROWS, allowProposedApi: true });
  await new Promise<void>((done) => terminal.write(`$ skill-ledger start\r\n${output}`, done));
  const { active } = terminal.buffer;
  const rows = active.baseY + active.cursorY;
  const [width, height] = [Math.round(COLUMNS * CELL + 2 * MARGIN), rows * LINE + 2 * MARGIN];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${FONT}" font-size="14">`,
    `<rect width="100%" height="100%" rx="8" fill="${PAPER}"/>`,
    ...Array.from({ length: rows }, (_, row) => textsOf(active.getLine(row)!, row)).flat(),
    "</svg>\n",
  ].join("\n");
}

const box = new Sandbox();
try {
  leaveHistory(box);
  const output = await withPty(box, { size: [COLUMNS, ROWS] }, async (pty) => {
    await pty.until(/esc finish.*\r\n/);
    return pty.raw;
  });
  Deno.writeTextFileSync(Deno.args[0], await svgOf(output));
} finally {
  Deno.removeSync(box.home, { recursive: true });
}
