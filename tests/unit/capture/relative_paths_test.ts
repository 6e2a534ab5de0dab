import { assertEquals } from "@std/assert";
import { withRelativePaths } from "../../../src/capture/fold/relative_paths.ts";

const MAC = { folder: "/Users/ada.king/shop", home: "/Users/ada.king" };
const LINUX = { folder: "/home/dev/shop", home: "/home/dev" };
const WINDOWS = { folder: "C:\\Users\\Ada King\\shop", home: "C:\\Users\\Ada King" };

function rewritten(text, roots, kind = "shell") {
  const steps = [{ id: "c", tool: "t", kind, text, outcome: "ok", output: text }];
  return withRelativePaths([{ prompt: text, origin: "typed", steps, reply: text }], roots)[0];
}

/** The roots, a text, what it becomes as a command, and what elsewhere if that differs. */
const PATHS = [
  [MAC, "/Users/ada.king/shop/build.sh", "./build.sh", "build.sh"],
  [MAC, "ls /Users/ada.king/.config", "ls ~/.config"],
  [MAC, "/tmp/claude-501/-Users-ada-king-shop/a", "/tmp/claude-501/~-shop/a"],
  [MAC, "sessions/--Users-ada.king-shop--/a", "sessions/~-shop--/a"],
  [MAC, "cc -I/Users/ada.king/include", "cc -I$HOME/include", "cc -I~/include"],
  [MAC, "cc -L/Users/ada.king/shop/lib", "cc -L./lib"],
  [MAC, "${A:-/Users/ada.king/a}", "${A:-$HOME/a}", "${A:-~/a}"],
  [MAC, "file:///Users/ada.king/shop/a.html", "file://$PWD/a.html", "file://~/shop/a.html"],
  [MAC, "a\\n/Users/ada.king/b", "a\\n~/b"],
  [MAC, "\\/Users\\/ada.king\\/b", "~\\/b"],
  [MAC, "ls /Users/ada.king/src/ada.king/b /tmp/ada.king", "ls ~/src/$USER/b /tmp/$USER"],
  [MAC, "gh repo view ada.king/shop", "gh repo view ada.king/shop"],
  [MAC, "ls ~ada.king/b", "ls ~/b"],
  [MAC, "/backup/Users/ada.king/b", "/backup/Users/§/b"],
  [MAC, "?file=%2FUsers%2Fada.king%2Fb", "?file=%2FUsers%2F§%2Fb"],
  [MAC, "/tmp/pytest-of-ada.king/b", "/tmp/pytest-of-§/b"],
  [MAC, "in '/Users/ada.k…", "in '/Users/§…"],
  [MAC, "/Users/bob/a /home/bob file:///home/bob/a", "/Users/§/a /home/§ file:///home/§/a"],
  [MAC, "projects/-Users-bob-lee-shop/a", "projects/§/a"],
  [MAC, "D:\\Users\\Bob Lee\\a /mnt/c/Users/bob/a", "D:\\Users\\§\\a /mnt/c/Users/§/a"],
  [LINUX, "/tmp/claude-501/-home-dev-shop/a", "/tmp/claude-501/~-shop/a"],
  [LINUX, "/home/devon/a", "/home/§/a"],
  [WINDOWS, "C:\\Users\\Ada King\\shop\\a.ps1", ".\\a.ps1", "a.ps1"],
  [WINDOWS, "c:/users/ada king/a /c/Users/Ada\\ King/a", "~/a ~/a"],
  [WINDOWS, '"C:\\\\Users\\\\Ada King\\\\a"', '"~\\\\a"'],
  [WINDOWS, "file:///C:/Users/Ada%20King/a", "file://$HOME/a", "file://~/a"],
  [WINDOWS, "projects\\C--Users-Ada-King-shop\\a", "projects\\~-shop\\a"],
  [WINDOWS, "C:\\Users\\ADAKIN~1\\AppData", "C:\\Users\\§\\AppData"],
];

Deno.test("no spelling of a path keeps a user's name, in any kind of text", () => {
  const marked = (text) => text.replaceAll("§", "[REDACTED:user]");
  for (const [roots, text, command, other = command] of PATHS) {
    const { prompt, reply, steps: [step] } = rewritten(text, roots);
    assertEquals(step.text, marked(command));
    assertEquals([prompt, reply, step.output], Array(3).fill(marked(other)));
    assertEquals(rewritten(step.text, roots).steps[0].text, step.text);
  }
});

Deno.test("paths that name nobody stay", () => {
  const texts = [
    "src/components/home/Screen.svelte src/Users/List.tsx https://example.com/home/news",
    "docker run -v data:/home/node/app x; ls /Users/Shared /home/runner/work 2>/dev/null",
    "tool --home-dir a -home-dir b my-home-dev-box",
  ];
  for (const text of texts) assertEquals(rewritten(text, LINUX).steps[0].text, text);
});

Deno.test("a file of a Windows project has the name that it has anywhere else", () => {
  const [step] = rewritten("c:\\Users\\Ada King\\shop\\src\\a.ts", WINDOWS, "edit").steps;
  assertEquals(step.text, "src/a.ts");
});

Deno.test("without a home, only the project's own paths change", () => {
  const { prompt } = rewritten("/home/dev/shop/a /home/dev/b", { ...LINUX, home: "" });
  assertEquals(prompt, "a /home/dev/b");
});
