/**
 * Markdown as elements, straight from its tokens. No HTML is ever parsed: raw HTML and images stay
 * text, and only web addresses become links.
 *
 * @module
 */
import { Lexer, type MarkedToken, type Token } from "marked";
import { type ComponentChildren, h } from "preact";
import { useMemo } from "preact/hooks";
import { visible } from "../format.ts";

/** Cuts a block of code into pieces, each with what to show beside it. */
export type Annotate = (code: string) => [code: string, note?: ComponentChildren][];

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'" };
const INPUT = /(<[A-Za-z][\w-]{0,40}>)/;

function withInputs(code: string): ComponentChildren {
  return code.split(INPUT).map((part, at) => at % 2 ? <var key={at}>{part}</var> : part);
}

function drawn(tokens: readonly Token[], annotate?: Annotate): ComponentChildren {
  const inner = (children: readonly Token[] = []) => drawn(children, annotate);
  return (tokens as MarkedToken[]).map((token) => {
    switch (token.type) {
      case "space":
        return null;
      case "heading":
        // The view has the page's one h1.
        return h(
          `h${Math.max(2, token.depth)}`,
          { class: `level-${token.depth}` },
          inner(token.tokens),
        );
      case "paragraph":
        return h("p", null, inner(token.tokens));
      case "blockquote":
      case "strong":
      case "em":
      case "del":
        return h(token.type, null, inner(token.tokens));
      case "br":
      case "hr":
        return h(token.type, null);
      case "code":
        return h(
          "div",
          { class: "block" },
          (annotate?.(token.text) ?? [[token.text]]).map(([code, note]) =>
            h("div", null, h("pre", null, withInputs(code)), note)
          ),
        );
      case "codespan":
        return h("code", null, withInputs(token.text));
      case "list":
        return h(
          token.ordered ? "ol" : "ul",
          { start: token.start || undefined },
          token.items.map((item) => h("li", null, inner(item.tokens))),
        );
      case "table":
        return h(
          "table",
          null,
          h(
            "thead",
            null,
            h("tr", null, token.header.map((cell) => h("th", null, inner(cell.tokens)))),
          ),
          h(
            "tbody",
            null,
            token.rows.map((row) =>
              h("tr", null, row.map((cell) => h("td", null, inner(cell.tokens))))
            ),
          ),
        );
      case "link":
        return /^https?:\/\//i.test(token.href)
          ? h(
            "a",
            { href: token.href, title: token.href, target: "_blank", rel: "noreferrer" },
            inner(token.tokens),
          )
          : token.raw;
      case "escape":
        return token.text;
      case "text":
        return token.tokens
          ? inner(token.tokens)
          : token.text.replace(/&(amp|lt|gt|quot|#39);/g, (_, name) => ENTITIES[name]);
      case "html":
      case "def":
        return token.type === "def" || token.block
          ? h("p", { class: "raw" }, token.raw)
          : token.raw;
      default:
        return token.raw;
    }
  });
}

export function Markdown({ text, annotate }: { text: string; annotate?: Annotate }) {
  const tokens = useMemo(() => Lexer.lex(visible(text)), [text]);
  return <div class="markdown">{drawn(tokens, annotate)}</div>;
}

export function InlineMarkdown({ text }: { text: string }) {
  return <>{drawn(Lexer.lexInline(visible(text)))}</>;
}
