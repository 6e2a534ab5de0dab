/** Tells a secret from the code, prose, paths and ids that stand in the same places. @module */

/** How the name of a secret ends. Match it without regard to case. */
export const SECRET_NAME = "(?:pass(?:word|wd|phrase|code)|[_-](?:pass|pwd?|pat)|secret|token|" +
  "(?:api|access|secret|private|signing|encryption|master|license|account|auth|app)[_-]?key|" +
  "credentials?|[_-]auth)(?:[_-](?:base|value|prod|production|staging|dev|test|old|new)|_?\\d)?";

const WHOLE_NAME = new RegExp(`${SECRET_NAME}$|^(?:pass|pwd|authorization|cookie)$`, "i");
const PAGING = /(?:page|next|continuation|cursor)[_-]?token$/i;

export function isSecretName(name: string): boolean {
  const end = name.slice(-60);
  return WHOLE_NAME.test(end) && !PAGING.test(end);
}

const STAND_IN =
  /^(?:\[REDACTED|\[[A-Z]{0,7}(?:…|$)|\$[({]|\$(?:[A-Z_][A-Z\d_]*|[a-z_]+|\d)(?![a-zA-Z\d])|\{\{|<[\w -]+>|%[sqv]\b|%\w+%$|\{\w*\}$|[*.…]+$|\\?["'`]?$)/;
const KEYWORD =
  /^(?:true|false|null|nil|none|undefined|yes|no|on|off|[01]|string|number|boolean|required|optional|unknown|missing|invalid|expired|include|omit|same-origin|inherit|bearer|basic|redacted)$/i;
const PATH = /^(?:~|\.{1,2})?(?:\/[a-z_.][\w.-]*){2,}$|^[~.]{1,2}\/[\w./-]+$/;

/** A value that stands for a secret, or says where one is kept. */
export function isPlaceholder(value: string): boolean {
  return STAND_IN.test(value) || KEYWORD.test(value) || PATH.test(value);
}

/** A variable or a member, as in `config.token` or `userPassword`. */
function isCode(value: string): boolean {
  return /^[&*!]?[A-Za-z_]\w*(?:\??\.[A-Za-z_]+\d{0,2})+$/.test(value) ||
    (/^[&*]?[A-Za-z_]+$/.test(value) &&
      /^token$|^password$|APIKey$|[a-z_](?:Token|Pass|Secret|Key|_token|_key|_pass|_secret|TOKEN|KEY|SECRET)/
        .test(value));
}

/** Has a digit or a sign among its letters, which no word of a sentence does. */
export function isUnlikeAWord(value: string): boolean {
  return value.length >= 6 && /[\d!@#%^+]/.test(value.replace(/!$/, "")) && !isCode(value);
}

/** Judges the value in `name=value` or `name: value`. `lead` runs from the name to the value. */
export function isAssignedSecret(value: string, lead: string, after: string): boolean {
  if (/["'`]$/.test(lead)) return value.length >= 3 && !/^[\s,)]|\s$/.test(value);
  const isCall = /^[([{]/.test(after) && /^[&*!]?[\w.:?]+$/.test(value);
  if (isCall || /^[=>:]/.test(value)) return false;
  const tight = /\w=$/.test(lead);
  if (tight && lead === lead.toUpperCase()) return !/^(?:process\.env|os\.environ)/.test(value);
  if (isCode(value)) return false;
  if (tight) return value.length >= 3;
  if (/^\d+$/.test(value) && /token/i.test(lead)) return value.length >= 10;
  if (isUnlikeAWord(value) || /^[A-Za-z]{20,}$/.test(value)) return true;
  return value.length >= 6 && !lead.includes(":=") && /^(?:$|\n|["']| #)/.test(after);
}

const PUBLIC_ID =
  /^(?:(?:srv)?toolu_|call_|msg_|req_|resp_|sha\d+[-=]|\/?[a-z]{3,}\/|[\w-]*=[\d/])/;
const READABLE =
  /(?<![A-Za-z\d])[\da-f]{4,}(?![A-Za-z\d])|[A-Z]?[a-z]{3,}|(?<![A-Za-z\d])[A-Z]{3,}(?![A-Za-z\d])|\d{4,}/g;

/** Whether a long run of characters was drawn at random, unlike a path, a name or a hash. */
export function looksRandom(value: string): boolean {
  const sample = value.slice(0, 400);
  if (![/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(sample))) return false;
  if (PUBLIC_ID.test(sample) || /^(?:0x)?[\da-f]+$/i.test(sample)) return false;
  return sample.replace(READABLE, "").length > sample.length * 0.45 && new Set(sample).size > 14;
}
