import { assert, assertEquals } from "@std/assert";
import { join } from "@std/path";
import { filesUnder } from "../support/sources.ts";

/** As in docs/architecture.md. A folder imports only from those after it. */
const LAYERS = ("cli web guide doctor skill curate sync pin capture project agents model ledger " +
  "system detect memory session text").split(" ");
/** It holds only the error classes, which any folder may throw. */
const SHARED = "src/system/errors.ts";

const layerOf = (path: string) => LAYERS.indexOf(path.split("/")[1]);
const files = [".ts", ".tsx"].flatMap((ending) => filesUnder("src", ending));

/** Imports of types and dynamic imports count too. */
const importsOf = new Map(files.map(({ path, text }) => [
  path,
  [...text.matchAll(/(?:from |import\(?\s*)"(\.[^"]+\.tsx?)"/g)]
    .map(([, target]) => join(path, "..", target)),
]));

Deno.test("imports point down", () => {
  assertEquals(files.filter(({ path }) => layerOf(path) < 0).map(({ path }) => path), []);
  const imports = [...importsOf].flatMap(([from, targets]) => targets.map((to) => [from, to]))
    .filter(([from, to]) => layerOf(from) !== layerOf(to));
  assert(imports.length > 100);
  assertEquals(imports.filter(([from, to]) => to !== SHARED && layerOf(to) < layerOf(from)), []);
});

Deno.test("no file imports itself, through however many others", () => {
  const cleared = new Set();
  const visit = (path, trail) => {
    assert(!trail.includes(path), [...trail.slice(trail.indexOf(path)), path].join(" -> "));
    if (cleared.has(path)) return;
    for (const target of importsOf.get(path) ?? []) visit(target, [...trail, path]);
    cleared.add(path);
  };
  for (const path of importsOf.keys()) visit(path, []);
});

Deno.test("every file begins by saying what it is for", () => {
  const unexplained = files.filter(({ text }) =>
    !/^\/\*\*(?:(?!\*\/)[^])*@module\s*\*\//.test(text)
  );
  assertEquals(unexplained.map(({ path }) => path), []);
});

Deno.test("review reaches the markdown parser only through a dynamic import", () => {
  const texts = new Map(files.map(({ path, text }) => [path, text]));
  const loadedBy = (entry: string) => {
    const loaded = new Set([entry]);
    for (const path of loaded) {
      for (
        const [, target]
          of texts.get(path)?.matchAll(/^(?:import|export) (?!type )[^;]*?from "(.+)";/gm) ?? []
      ) {
        loaded.add(target.startsWith(".") ? join(path, "..", target) : target);
      }
    }
    return loaded;
  };
  assert(loadedBy("src/skill/installed/passages.ts").has("marked"));
  assert(!loadedBy("src/cli/commands/review.ts").has("marked"));
});

Deno.test("the hook imports no library on its ordinary path", () => {
  const loaded = new Set(["src/capture/hook/main.ts"]);
  for (const { path } of files) if (path.endsWith("/payload.ts")) loaded.add(path);
  for (const path of loaded) {
    const text = Deno.readTextFileSync(new URL(`../../${path}`, import.meta.url));
    for (const [, target] of text.matchAll(/^(?:import|export) (?!type )[^;]*?from "(.+)";/gm)) {
      assert(target.startsWith("."), `${path} imports ${target}`);
      loaded.add(join(path, "..", target));
    }
  }
  assert(loaded.has("src/system/settings_values.ts"));
});
