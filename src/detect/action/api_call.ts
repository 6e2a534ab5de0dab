/** An HTTP call as its effective method and URL template, whichever client made it. @module */
import type { ShellCommand } from "../../session/shell/parse.ts";

export interface ApiCall {
  method: string;
  template: string;
}

const FORGE_BODY = /^(?:-[fF]|--(?:field|raw-field|input)(?:=|$))/;
const CURL_BODY = /^(?:-[dF]|--(?:data|form|json))/;
const FORGE_TAKES_VALUE =
  /^(?:-[XfFHqtp]|--(?:method|field|raw-field|header|jq|template|input|hostname|cache|preview))$/;

export function apiCallOf({ program, args }: ShellCommand): ApiCall | null {
  if ((program === "gh" || program === "glab") && args[0] === "api") return forgeCall(args);
  if (/^(?:https?|xh)$/.test(program)) return httpieCall(args);
  if (program !== "curl") return null;
  const url = args.find((arg) => /^https?:\/\//.test(arg)) ??
    args.find((arg) => /^(?:localhost[:/]|\$\{?\w+\}?\/)/.test(arg));
  if (!url) return null;
  const has = (pattern: RegExp) => args.some((arg) => pattern.test(arg));
  const posts = has(CURL_BODY) && !has(/^(?:-G|--get)$/);
  const implied = has(/^(?:-T|--upload-file)$/) ? "PUT" : posts ? "POST" : "GET";
  return callOf(statedMethod(args) ?? implied, url);
}

/** Drops the scheme, user, port and query, and puts `*` for each part that names one thing. */
export function urlTemplate(url: string): string {
  const parts = url.replace(/^\w+:\/\//, "").split(/[?#]/)[0].split("/").filter(Boolean);
  const repository = parts.indexOf("repos");
  return parts.map((part, index) => {
    if (index === 0 && url.includes("://")) return part.split("@").at(-1)!.split(":")[0];
    const namesRepository = repository >= 0 && index > repository && index <= repository + 2;
    return namesRepository || (/[\d${]|^:/.test(part) && !/^v\d$/.test(part)) ? "*" : part;
  }).join("/");
}

/** The name after a collection is one of its members, though to POST to it may be an operation. */
function callOf(method: string, url: string): ApiCall {
  const template = urlTemplate(url);
  const member = /(?<=\/[a-z_-]{2,30}s\/)[\w.-]{0,80}[^s/](?=\/|$)/g;
  const isNamed = (at: number, name: string) =>
    method !== "POST" || at + name.length < template.length;
  return {
    method,
    template: template.replace(member, (name, at) => isNamed(at, name) ? "*" : name),
  };
}

function httpieCall(args: readonly string[]): ApiCall | null {
  const operands = args.filter((arg) => !arg.startsWith("-"));
  const stated = /^(?:GET|HEAD|POST|PUT|PATCH|DELETE)$/i.test(operands[0] ?? "") &&
    operands.shift();
  const [url, ...fields] = operands;
  const implied = fields.some((field) => /^[\w[\].-]{1,80}:?=(?!=)/.test(field)) ? "POST" : "GET";
  return url ? callOf((stated || implied).toUpperCase(), url) : null;
}

function forgeCall(args: readonly string[]): ApiCall | null {
  const path = args.find((arg, index) =>
    index > 0 && !arg.startsWith("-") && !FORGE_TAKES_VALUE.test(args[index - 1])
  );
  if (!path) return null;
  if (path === "graphql") {
    // Every GraphQL request is a POST, but only a mutation changes anything.
    const mutation = /\bmutation\b[^{]{0,200}\{\s{0,80}(\w+)/.exec(args.join(" "));
    return mutation
      ? { method: "POST", template: `graphql/${mutation[1]}` }
      : { method: "GET", template: "graphql" };
  }
  const implied = args.some((arg) => FORGE_BODY.test(arg)) ? "POST" : "GET";
  return callOf(statedMethod(args) ?? implied, path);
}

function statedMethod(args: readonly string[]): string | undefined {
  for (const [index, arg] of args.entries()) {
    const found = /^(?:-[sSfLikv]*X|--request(?:=|$)|--method(?:=|$))(\w*)$/.exec(arg);
    if (found) return (found[1] || args[index + 1])?.toUpperCase();
  }
}
