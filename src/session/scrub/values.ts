/** Tells a secret from the code, prose, paths and ids that stand in the same places. @module */
import type { Find } from "./rule.ts";

/** The accounts that servers, images and systems come with. They name no person. */
export const SHARED_ACCOUNT =
  /^(?:root|ubuntu|debian|centos|fedora|ec2-user|azureuser|opc|core|pi|vagrant|deploy(?:er)?|bitnami|runner(?:admin)?|circleci|jenkins|node|bun|deno|app(?:user)?|nonroot|vscode|codespace|gitpod|jovyan|linuxbrew|git|postgres|www-data)$/;

const STAND_IN =
  /^(?:\[REDACTED|\[[A-Z]{0,7}(?:…|$)|\$(?:[({?@#*]|env:|[A-Za-z_]*$)|\$(?:[A-Z_][A-Z\d_]*|[a-z_]+|\d)(?![a-zA-Z\d])|\{\{|<[\w -]+>|%[sqv]\b|%\w+%$|\{\w*\}$|[*.…]+$|\\?["'`]?$)/;
const KEYWORD =
  /^(?:true|false|null|nil|none|undefined|yes|no|on|off|[01]|string|number|boolean|required|optional|unknown|missing|invalid|expired|include|omit|same-origin|inherit|bearer|basic|redacted)$/i;
const PATH = /^(?:~|\.{1,2})?(?:\/[a-z_.][\w.-]*){2,}$|^[~.]{1,2}\/[\w./-]+$/;
/** A file of keys, an entry of a password manager, a part of a `sed` script, or a blank to fill. */
const ELSEWHERE =
  /^[\w./-]+\.(?:json|pem|key|p8|p12|pfx|jks|txt|ya?ml|env)$|^op:\/\/|^\.[*+]|^\/\/?[gp]?$|^your[_-][a-z_-]+$/i;

/** A value that stands for a secret, or says where one is kept. */
export function isPlaceholder(value: string): boolean {
  return STAND_IN.test(value) || KEYWORD.test(value) || PATH.test(value) || ELSEWHERE.test(value);
}

/** A variable or a member, as in `config.token` or `userPassword`. */
export function isCode(value: string): boolean {
  return /^[&*!]?[A-Za-z_]\w*(?:(?:\??\.|::)[A-Za-z_]+\d{0,2})+…?$/.test(value) ||
    (/^[&*]?[A-Za-z_]+$/.test(value) &&
      /^token$|^password$|APIKey$|[a-z_](?:Token|Pass|Secret|Key|_token|_key|_pass|_secret|TOKEN|KEY|SECRET)/
        .test(value));
}

/** A word of the trade with a number in it, as in `AES-256`, `Uint8Array` or `32-byte`. */
export function isTerm(value: string): boolean {
  return /^(?:(?:aes|sha|rsa|hs|rs|es|ed|x|erc|utf|base|argon|pbkdf|secp|oauth|u?int|float)-?\d+(?:[a-z]{1,2}\d?|array)?(?:-[a-z]+)*|\d+[+-][a-z-]+)$/i
    .test(value);
}

/** Has a digit or a sign among its letters, which no word of a sentence does. */
export function isUnlikeAWord(value: string): boolean {
  return value.length >= 6 && /[\d!@#%^+]/.test(value.replace(/!$/, "")) && !isCode(value);
}

/** Judges the value in `name=value` or `name: value`. `lead` runs from the name to the value. */
export function isAssignedSecret({ lead, value, after }: Find): boolean {
  if (/["'`]$/.test(lead)) return value.length >= 3 && !/^[\s,)]|\s$/.test(value);
  const isCall = /^[([{]/.test(after) && /^[&*!]?[\w.:?]+$/.test(value);
  if (isCall || /^[=>:]/.test(value)) return false;
  const tight = /\w=$/.test(lead);
  if (tight && lead === lead.toUpperCase()) return !/^(?:process\.env|os\.environ)/.test(value);
  if (isCode(value) || isTerm(value)) return false;
  // Without spaces between its words, a sentence would pass for one value.
  if (/[\u3000-\u9fff\uac00-\ud7af\uff00-\uffef]/.test(value)) {
    return tight || /\d{3}/.test(value);
  }
  if (tight) return value.length >= 3;
  if (/^\d+$/.test(value) && /token/i.test(lead)) return value.length >= 10;
  if (isUnlikeAWord(value) || /^[A-Za-z]{20,}$/.test(value)) return true;
  return value.length >= 6 && !lead.includes(":=") && /^(?:$|\n|["']| #)/.test(after);
}

const PUBLIC_ID =
  /^(?:(?:srv)?toolu_|call_|msg_|req_|resp_|AAAA[BCE]\w{2}[zZ]|[\w/]*\/session_|sha\d+[-=]|\/?[a-z]{3,}\/|[\w-]*=[\d/])/;
const READABLE =
  /(?<![A-Za-z\d])[\da-f]{4,}(?![A-Za-z\d])|[A-Z]?[a-z]{3,}|(?<![A-Za-z\d])[A-Z]{3,}(?![A-Za-z\d])|\d{4,}/g;

/** Whether a long run of characters was drawn at random, unlike a path, a name or a hash. */
export function looksRandom(value: string): boolean {
  const sample = value.slice(0, 400);
  if (![/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(sample))) return false;
  if (PUBLIC_ID.test(sample) || /^(?:0x)?[\da-f]+$/i.test(sample)) return false;
  // No encoding has both slashes and dashes, so this is a path unless one part of it is a key.
  if (sample.includes("/") && /[_-]/.test(sample) && !/[A-Za-z\d+]{24}/.test(sample)) return false;
  return sample.replace(READABLE, "").length > sample.length * 0.45 && new Set(sample).size > 14;
}

/** Whether what follows a key's prefix was drawn at random, unlike the rest of a name in code. */
export function hasRandomPart(value: string): boolean {
  return value.split(/[_-]/).slice(1).some((part) =>
    /^[A-Za-z\d]{20}/.test(part) && !/^[a-z]*(?:[A-Z][a-z]{2,})+\d?$/.test(part) ||
    (part.length >= 10 && (part.match(/[A-Za-z]\d|\d[A-Za-z]/g)?.length ?? 0) >= 3)
  );
}
