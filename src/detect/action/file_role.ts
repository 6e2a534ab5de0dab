/** Tells from a path what a file is for, such as source, a test or a document. @module */

/** `notes` are the agent's own plans and memory; `scratch` files lie in a temporary folder. */
export type FileRole = "source" | "test" | "doc" | "config" | "data" | "scratch" | "notes";

const ROLES: readonly [FileRole, RegExp][] = [
  ["notes", /(?:^|\/)\.(?:claude|codex|gemini)\/(?:plans|todos|projects|tmp)\//],
  ["notes", /(?:^|\/)(?:\.copilot\/session-state|\.?opencode\/plans)\//],
  ["scratch", /^(?:\/private)?\/(?:tmp|var\/folders|var\/tmp|dev)\//],
  ["test", /(?:^|\/)(?:tests?|__tests__|specs?|testdata|fixtures)\/|(?:^|\/)test_/],
  ["test", /(?:[._-](?:test|spec)|[a-z]Tests?)\.\w+$/],
  [
    "config",
    /(?:^|\/)(?:requirements[\w-]{0,20}\.txt|CMakeLists\.txt|\.[\w.-]{1,40}|[^./]{1,40})$/,
  ],
  ["doc", /\.(?:mdx?|rst|adoc|txt|tex|docx|pptx|pdf)$/i],
  ["config", /\.(?:jsonc?|ya?ml|toml|ini|cfg|conf|lock|mod|sum|xml|tf|tfvars|gradle|plist)$/i],
  ["data", /\.(?:csv|tsv|xlsx|jsonl|parquet|po|png|jpe?g|svg)$/i],
];

export function roleOf(path: string): FileRole {
  return ROLES.find(([, pattern]) => pattern.test(path))?.[0] ?? "source";
}

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** What a file is about: the same for `cart.ts`, `cart_test.ts` and `test_cart.py`. */
export function subjectOf(path: string): string {
  const name = fileName(path).replace(/^\./, "").split(".")[0];
  return name.replace(/^test_|[_-](?:test|spec)$|(?<=[a-z])Tests?$/, "").toLowerCase();
}
