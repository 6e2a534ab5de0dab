/** Secrets that are known by the name before them, in code, in a command or in a sentence. @module */
import {
  ARGUMENT,
  commandBefore,
  credential,
  type Find,
  onlyIf,
  QUOTE,
  quotedOr,
  raw,
  type SecretRule,
} from "./rule.ts";
import { isReference, PASSWORD_WORD, SECRET_LABEL, SECRET_NAME } from "./names.ts";
import { isAssignedSecret, isCode, isTerm, isUnlikeAWord } from "./values.ts";

const SHELL_WORD = raw`[^\s"'\x60;&|\\]+`;
const PROSE =
  /^(?:flag|option|argument|value|and|or|is|to|for|the|with|in|on|from|was|when|if|as)\W?$|^[A-Z_]+$|^[[(<>]|^\d>|^(?:env|variable)/;

/** Whether the value says which secret is meant, or where it is kept, and is not the secret. */
function onlyNamesSecret(find: Find): boolean {
  const { before, lead, value } = find;
  const name = (before.slice(-40) + lead).replace(/[\s"'\\:=\]]+$/, "");
  if (isReference(name) || /\b[au]rn:[\w:.-]*$/.test(before)) return true;
  const command = commandBefore(find);
  if (/--(?:set|update)-secrets[ =]\S*$/.test(command)) return true;
  if (/secret set \S+$/.test(name) && !isUnlikeAWord(value) && /\bgh /.test(command)) return true;
  return /\s--secret$/.test(name) &&
    (/^(?:id|src|source|type)=/.test(value) ||
      /\b(?:docker|podman|buildah|buildctl|nerdctl|gcloud|kubectl|flux)\b(?!.* (?:exec|--) )/
          .test(command) && !/docker (?:compose )?run/.test(command));
}

/** Markdown, HTML and the quotation marks of any language. */
const MARK = raw`(?:[*_\x60"'“”„‘’«»「」『』]|\\"|<\/?(?:b|i|em|strong|code)>)`;
/** V8 unrolls a repeat of three or fewer, and the pattern then takes far longer to compile. */
const MARKS = `${MARK}{0,4}`;
const SPACE = raw`[^\S\n]{0,20}`;
const UNSPACED = raw`\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af`;
const NOT_IN_VALUE = raw`\s\x60"'“”‘’«»<>|\\\u3000-\u303f\uff01-\uff0f\uff1a-\uff1f`;
const VERB =
  raw` (?:is|was|ist|lautet|es|est|é|è|är|er|это)(?![a-z])|${SPACE}(?:[は是为為는은]|设为|改为)`;
const SIGN = raw`(?:[:：=＝→|]|->|(?<= )[-–—](?= ))`;
/** As in "password for staging" or "Password (admin)". */
const QUALIFIER =
  raw`(?: ?[(（][^()\n]{1,30}[)）]| (?:for|für|para|pour|de|do|для|от) [^\s:：]{1,30}(?: [^\s:：]{1,30})?)`;
const PASSWORD_LABEL = new RegExp(`^(?:${PASSWORD_WORD})`, "i");
/** In code these are a folder, a test's result or a flag, so only an odd value counts. */
const SHORT = "(?<![\\w-])(?:pass|pwd?|pin)(?![a-z])";
const SHORT_LABEL = new RegExp(`^${SHORT}`, "i");
const UNSPACED_LETTER = new RegExp(`[${UNSPACED}]`);

/** Judges the value after a label that is written for people. */
function isLabelledSecret(find: Find): boolean {
  const { before, lead, value, after } = find;
  // `name=value` and `name: value` may be code, and have a rule of their own.
  const isPlain = /^[\w-]+\\?["']?[ \t]*[:=][ \t]*\\?["']?$/.test(lead) &&
    /^[\n -~]*$/.test(value + after.slice(0, 1)) && !SHORT_LABEL.test(lead);
  if (isPlain || onlyNamesSecret(find)) return false;
  if (
    isCode(value) || isTerm(value) || /^\w+:\/\/|^[\w.]+[([]|^[-([{]|=$/.test(value.slice(0, 60))
  ) {
    return false;
  }
  const endsLine = /^[*_\x60"'”’»」』]{0,3} *(?:$|\n|<\/)/.test(after);
  if (lead.includes("|") && !(/(?:^|\n) *\|[^\n]*$/.test(before) && /^\S{0,3} *\|/.test(after))) {
    return false;
  }
  if (lead.includes("\n") && (!endsLine || /[:=]/.test(value))) return false;
  if (UNSPACED_LETTER.test(value)) return /\d{3}|[!@#$%^&]/.test(value) && /[:：=＝]/.test(lead);
  if (/^PASS\b/.test(lead) || (SHORT_LABEL.test(lead) && !/^\w+[^\w(]*[:：]/.test(lead))) {
    return false;
  }
  if (!PASSWORD_LABEL.test(lead)) {
    return isUnlikeAWord(value) && !/[/(]/.test(value.slice(0, 20));
  }
  if (isUnlikeAWord(value)) return true;
  return endsLine && /[:：=＝][^\n]*$/.test(lead) && value.length >= 6 && !/^[.,]/.test(after);
}

/** Whether a cell of a markdown table stands under a heading that names a secret. */
function isInSecretColumn({ before, lead, value }: Find): boolean {
  const rows = (before + lead).split("\n");
  const rule = rows.findLastIndex((row) => /^[\s|:-]*--[\s|:-]*$/.test(row));
  if (rule < 1 || !rows.slice(rule).every((row) => row.includes("|"))) return false;
  const heading = rows[rule - 1].split("|")[rows.at(-1)!.split("|").length - 1] ?? "";
  // A column of secrets or tokens more often lists their names.
  return new RegExp(raw`(?:${PASSWORD_WORD}|api.?key)\W*$`, "i").test(heading) &&
    isUnlikeAWord(value) && !isTerm(value);
}

const LABELLED = [
  credential(
    raw`(?:${SECRET_LABEL}|${SHORT})${MARKS}${QUALIFIER}?${MARKS}(?:(?:${VERB})(?:${SPACE}[:：])?|${SPACE}${SIGN}|(?<=\*\*)(?= ))` +
      raw`(?:(?!["'])${MARK}{1,4}(?=\s))?${SPACE}(?:(?<=[:：]\S{0,9} {0,2})\n{1,4}(?:\x60{3}\w{0,9}\n)?${SPACE})?${MARKS}(?:(?<=«)\s)?`,
    raw`(?<=[“„«「『]|[:：]\S{0,3} \x60)[^\n\x60“”»」』]{4,200}(?<! )(?=\s?[\x60“”»」』])|` +
      raw`(?:[^${NOT_IN_VALUE}${UNSPACED}*_][^${NOT_IN_VALUE}${UNSPACED}]{3,400}|[${UNSPACED}][^${NOT_IN_VALUE}]{3,60})(?<![*_.,;:)])`,
    isLabelledSecret,
    "gi",
  ),
  credential(
    raw`(?:${PASSWORD_WORD}|api key|token|secret) ?(?:(?<= )to )?["'\x60]?(?<![a-z])`,
    raw`[\w!@#$%^*+-]{6,}(?![\w/(-]|\.\w)`,
    (find) =>
      isUnlikeAWord(find.value) && !isTerm(find.value) &&
      (PASSWORD_LABEL.test(find.lead) ||
        (find.value.length >= 16 &&
          !/^toolu_|^[a-z]+(?:-[a-z]+\d?|-\d{1,4})+$|^[A-Z\d]+(?:_[A-Z\d]+)+$/.test(find.value))),
    "gi",
  ),
];

export const NAMED_RULES: readonly SecretRule[] = [
  // In a shell variable, a password may hold signs that end a value in code or in a URL.
  ...onlyIf(/[A-Z]=/, [
    credential(
      raw`(?:PASSWORD|PASSWD|SECRET|_PASS|_PWD)=`,
      raw`${SHELL_WORD}(?:&(?!\w{1,40}=)${SHELL_WORD}){0,8}(?<![),])`,
      (find) => !/^(?:process\.env|os\.|=)/.test(find.value) && !onlyNamesSecret(find),
    ),
  ]),
  ...onlyIf(
    new RegExp(raw`${SECRET_LABEL}|pass(?!ed|es|ing)|pw|pin\b|sig\w{0,6}=|key=|auth=`, "i"),
    [
      ...LABELLED,
      credential(
        raw`(?:(?:^-|\s-?)-(?:[a-z]{1,20}-?){0,1}(?:[a-z]{1,20}-)?(?:password|passphrase|pass|token|secret|api-?key|secret-key|access-key)|\bsetx?(?: -[gxU]{1,3})? \S{0,100}${SECRET_NAME}) {1,4}${QUOTE}`,
        ARGUMENT,
        (find) =>
          !PROSE.test(find.value) && !/--(?:no|ask|show|print|skip)-|bypass/.test(find.lead) &&
          !/config set --secret/.test(find.before.slice(-20) + find.lead) && !onlyNamesSecret(find),
        "gi",
      ),
      credential(
        raw`(?:${SECRET_NAME}|${PASSWORD_WORD}|(?<=[;?&])(?:pwd|pass|sig|signature|key|auth)(?==))${QUOTE}\]?[ \t]{0,20}(?::=|=>|[:=])[ \t]{0,20}${QUOTE}`,
        quotedOr(raw`[^\s"'\x60,;&|()[\]{}<>\\]+(?:[,&(][\w!@#$%^*+-]{1,40}(?=\s|$))?`),
        (find) => isAssignedSecret(find) && !onlyNamesSecret(find),
        "gi",
      ),
      credential(
        raw`(?:\b(?:set(?:env|default|Item|EnvironmentVariable|Property|Header)|putenv)\(["'][\w.-]{0,60}${SECRET_NAME}["'], ?["'])`,
        raw`[^\s"']{4,400}(?=["'])`,
        undefined,
        "gi",
      ),
      credential(
        raw`\| {0,20}[*\x60]{0,2}`,
        raw`[^\s|*\x60]{6,200}(?=[*\x60]{0,2} {0,40}\|)`,
        isInSecretColumn,
      ),
    ],
  ),
  ...onlyIf(/(?:login|cred).{1,100} \/ /i, [
    credential(
      raw`\b(?:login|credentials|creds)${MARKS}:${MARKS} ${MARK}?[\w.@-]{1,64}${MARK}? \/ ${MARK}?`,
      raw`[^${NOT_IN_VALUE}]{6,100}(?<![*.,;)])`,
      ({ value }) => isUnlikeAWord(value),
      "gi",
    ),
  ]),
  ...onlyIf(/_KEY|PASS|_SALT|_DSN|"auth"/, [
    credential(
      raw`(?:_KEY|PASS|_SALT|_DSN|"auth")(?:=|": ?|: )${QUOTE}`,
      raw`[\w+/=!@#%^*.-]{6,}`,
      ({ before, lead, value }) =>
        lead.startsWith("PASS=") ||
        (!lead.startsWith("PASS") && isUnlikeAWord(value) &&
          !/(?:PUBLIC|CACHE|SORT|PARTITION|OBJECT|S3|ISSUE|PROJECT)$/.test(before)),
    ),
  ]),
];
